#pragma once

#include <QObject>

#include "ui/keywords/tags.h"
#include "ui/state/duplicate_review.h"
#include "ui/state/library.h"
#include "ui/state/library_watcher.h"
#include "ui/state/notices.h"
#include "ui/state/picture_files.h"
#include "ui/state/ranker.h"
#include "ui/state/safekeeper.h"
#include "ui/state/search_store.h"
#include "ui/state/session.h"
#include "ui/state/thumbnails.h"
#include "ui/state/updater.h"

namespace akin::ui {

// Owns and connects the window's state. MainWindow hands each widget only the parts that it needs.
// It must outlive the widgets.
class Backend : public QObject {
  Q_OBJECT

 public:
  explicit Backend(const std::filesystem::path& collection_file);
  ~Backend() override;

  Notices notices;
  Library library;
  Session session;
  Tags tags{notices, library, session};
  SearchStore searches;
  Ranker ranker;
  Updater updater;
  LibraryWatcher watcher{library};
  DuplicateReview duplicates{notices, library, searches, updater};
  Safekeeper safekeeper;
  Thumbnails grid_thumbnails;
  Thumbnails small_thumbnails;
  PictureFiles files;
  Worker exports;    // Writes files.
  Worker installer;  // Installs and removes image models.
};

}  // namespace akin::ui
