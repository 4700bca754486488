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
  connect(&keeper, &SearchKeeper::Refused, &notices, &Notices::Warn);
  for (const Worker* worker : {&lookups, &errands, &exports, &installer, &updater.Work()}) {
    connect(worker, &Worker::Failed, &notices, &Notices::Warn);
  }
  connect(&updater, &Updater::Finished, &notices, &Notices::Mentioned);

  connect(&library, &Library::Opened, &keeper, &SearchKeeper::Resume);
  connect(&library, &Library::PicturesChanged, this, [this] {
    grid_thumbnails.Invalidate();
    small_thumbnails.Invalidate();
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
    ranker.Reload();
    if (!message.isEmpty()) notices.Inform(message);
  });
  connect(&updater.Work(), &Worker::BusyChanged, this, [this] {
    if (!updater.Work().Busy()) library.Refresh();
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
