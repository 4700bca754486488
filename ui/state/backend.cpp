#include "ui/state/backend.h"

namespace akin::ui {

Backend::Backend(const std::filesystem::path& collection_file)
    : library(collection_file),
      searches(collection_file, session),
      ranker(collection_file, session),
      updater(collection_file),
      safekeeper(collection_file, library, updater, notices),
      grid_thumbnails(collection_file, 192, Thumbnails::Scaling::kFit),
      small_thumbnails(collection_file, 48, Thumbnails::Scaling::kCrop),
      files(collection_file),
      exports(collection_file, Worker::Priority::kAsWindow),
      installer(collection_file) {
  connect(&session, &Session::Refused, &notices, &Notices::Warn);
  connect(&session, &Session::LeftUnsaved, this, [this] {
    Q_EMIT notices.Mentioned(tr("Undo brings back the last search and its marks."));
  });
  connect(&searches, &SearchStore::Refused, &notices, &Notices::Warn);
  for (const Worker* worker :
       {&files.Reader(), &files.Opener(), &exports, &installer, &updater.Work()}) {
    connect(worker, &Worker::Failed, &notices, &Notices::Warn);
  }
  // Starting other work dismisses the last warning.
  connect(&updater, &Updater::Started, &notices, &Notices::WithdrawWarning);
  for (const Worker* worker : {&files.Opener(), &exports}) {
    connect(worker, &Worker::BusyChanged, this, [this, worker] {
      if (worker->Busy()) notices.WithdrawWarning();
    });
  }
  connect(&updater, &Updater::Finished, &notices, &Notices::Mentioned);
  connect(&updater, &Updater::Stopped, this, [this] {
    Q_EMIT notices.Raised({.topic = "stopped",
                           .text = tr("Stopped. What was read is kept."),
                           .choices = {{tr("Go On"), [this] { updater.Update(); }}}});
  });

  connect(&library, &Library::Opened, &searches, &SearchStore::Resume);
  connect(&library, &Library::Changed, &grid_thumbnails, &Thumbnails::Revalidate);
  connect(&library, &Library::Changed, &small_thumbnails, &Thumbnails::Revalidate);
  connect(&library, &Library::PicturesChanged, this, [this] {
    if (!updater.Work().Busy() || ranker.Searchable() == 0) return ranker.Reload();
    // The change may be another program's, of which the running update will say nothing.
    connect(&updater.Work(), &Worker::BusyChanged, &ranker, &Ranker::Reload,
            static_cast<Qt::ConnectionType>(Qt::SingleShotConnection | Qt::UniqueConnection));
  });
  // Another program may have made more of the pictures searchable.
  connect(&session, &Session::Asked, this, [this] {
    const bool behind =
        ranker.Searchable() > 0 && ranker.Searchable() < library.Contents().tree.pictures;
    if (behind && !updater.Work().Busy()) ranker.Reload();
  });

  connect(&watcher, &LibraryWatcher::DirectoriesChanged, &updater, &Updater::NoteChanged);
  connect(&updater, &Updater::PicturesChanged, &library, &Library::Refresh);
  connect(&updater, &Updater::Searchable, &ranker, &Ranker::Reload);
  connect(&updater, &Updater::Edited, this, [this](const QString& message) {
    library.Refresh();
    searches.Refresh();
    ranker.ReloadAndRank();
    if (!message.isEmpty()) notices.Inform(message);
  });
  connect(&updater.Work(), &Worker::BusyChanged, this, [this] {
    if (updater.Work().Busy()) {
      Q_EMIT notices.Withdrawn("stopped");
    } else {
      library.Refresh();
    }
  });
}

Backend::~Backend() {
  updater.Cancel();
  searches.Work().Drain();
}

}  // namespace akin::ui
