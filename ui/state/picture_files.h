#pragma once

#include <QObject>
#include <functional>
#include <vector>

#include "core/base/types.h"
#include "ui/base/desktop.h"
#include "ui/base/worker.h"

namespace akin::ui {

// Finds and opens the user's files, off the window's thread. There are two workers, so that a drive
// that hangs holds up no look-up.
class PictureFiles {
 public:
  explicit PictureFiles(const std::filesystem::path& collection_file)
      : reader_(collection_file), opener_(collection_file, Worker::Priority::kAsWindow) {}

  // Looks up where the pictures' files are, and calls `then` unless there are none.
  void WithPaths(std::vector<PictureId> pictures, const std::function<void(const Paths&)>& then);

  Worker& Reader() { return reader_; }  // For quick reads of the collection.
  Worker& Opener() { return opener_; }  // For opening files, here or in other programs.

 private:
  Worker reader_;
  Worker opener_;
};

}  // namespace akin::ui
