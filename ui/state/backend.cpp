#include "ui/state/backend.h"

namespace akin::ui {

Backend::Backend(const std::filesystem::path& collection_file)
    : library(collection_file),
      keeper(collection_file, session),
      ranker(collection_file, session),
      updater(collection_file),
      grid_thumbnails(collection_file, 192),
      small_thumbnails(collection_file, 16),
      lookups(collection_file),
      errands(collection_file),
      exports(collection_file),
      installer(collection_file) {
  connect(&session, &Session::Refused, &notices, &Notices::Warn);
  connect(&session, &Session::LeftUnsaved, this, [this] {
    Q_EMIT notices.Mentioned(tr("Undo brings back the last search and its marks."));
  });
  connect(&keeper, &SearchKeeper::Refused, &notices, &Notices::Warn);
  for (const Worker* worker : {&lookups, &errands, &exports, &installer, &updater.Work()}) {
    connect(worker, &Worker::Failed, &notices, &Notices::Warn);
  }
  // A problem is past once the user sets something else going.
  for (const Worker* worker : {&errands, &exports, &updater.Work()}) {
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

  connect(&library, &Library::Opened, &keeper, &SearchKeeper::Resume);
  // Thumbnails carry their picture's path and whether it is offline, which no revision counts.
  connect(&library, &Library::Changed, &grid_thumbnails, &Thumbnails::Invalidate);
  connect(&library, &Library::Changed, &small_thumbnails, &Thumbnails::Invalidate);
  connect(&library, &Library::PicturesChanged, this, [this] {
    if (!updater.Work().Busy() || ranker.Searchable() == 0) ranker.Reload();
  });
  // Another program may have made more of the pictures searchable.
  connect(&session, &Session::Asked, this, [this] {
    const bool behind =
        ranker.Searchable() > 0 && ranker.Searchable() < library.Contents().tree.pictures;
    if (behind && !updater.Work().Busy()) ranker.Reload();
  });

  connect(&updater, &Updater::Searchable, &ranker, &Ranker::Reload);
  connect(&updater, &Updater::Edited, this, [this](const QString& message) {
    library.Refresh();
    keeper.Refresh();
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
  keeper.Work().Drain();
}

void Backend::WithPaths(std::vector<PictureId> pictures,
                        const std::function<void(const Paths&)>& then) {
  lookups.Post(
      [pictures = std::move(pictures)](Workbench& bench) {
        Paths paths;
        for (const PictureId id : pictures) {
          if (const auto picture = LoadPicture(bench.Store(), id)) paths.push_back(picture->path);
        }
        return paths;
      },
      [then](const Paths& paths) {
        if (!paths.empty()) then(paths);
      });
}

}  // namespace akin::ui
