#pragma once

#include <QObject>

#include "ui/base/desktop.h"
#include "ui/state/library.h"
#include "ui/state/notices.h"
#include "ui/state/ranker.h"
#include "ui/state/search_keeper.h"
#include "ui/state/session.h"
#include "ui/state/thumbnails.h"
#include "ui/state/updater.h"

namespace akin::ui {

// The window's state, wired together. It must outlive the widgets that show it.
class Backend : public QObject {
  Q_OBJECT

 public:
  explicit Backend(const std::filesystem::path& collection_file);
  ~Backend() override;

  // Looks up where the pictures' files are, and calls `then` unless there are none.
  void WithPaths(std::vector<PictureId> pictures, const std::function<void(const Paths&)>& then);

  Notices notices;
  Library library;
  Session session;
  SearchKeeper keeper;
  Ranker ranker;
  Updater updater;
  Thumbnails grid_thumbnails;
  Thumbnails small_thumbnails;
  // Apart, so that neither a long job nor a drive that hangs holds up the rest.
  Worker lookups;    // Quick reads of the store.
  Worker errands;    // Opening the user's files, here or in other programs.
  Worker exports;    // Writing files.
  Worker installer;  // The image model.
};

}  // namespace akin::ui
