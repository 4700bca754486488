#pragma once

#include <QObject>
#include <optional>

#include "core/pipeline/folder_watcher.h"
#include "ui/state/library.h"

namespace akin::ui {

// Watches the collection's folders, whichever they are at the time.
class LibraryWatcher : public QObject {
  Q_OBJECT

 public:
  explicit LibraryWatcher(const Library& library);

  bool IsWatching() const { return watching_; }

 Q_SIGNALS:
  void DirectoriesChanged(const std::set<std::filesystem::path>& directories);

 private:
  void Follow(const Library& library);

  WatchOptions options_;
  bool watching_ = false;
  std::optional<FolderWatcher> watcher_;
};

}  // namespace akin::ui
