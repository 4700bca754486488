#include "ui/state/library_watcher.h"

namespace akin::ui {

LibraryWatcher::LibraryWatcher(const Library& library) {
  connect(&library, &Library::UpkeepDue, this, [this, &library] {
    connect(&library, &Library::Changed, this, [this, &library] { Follow(library); });
    Follow(library);
  });
}

void LibraryWatcher::Follow(const Library& library) {
  const Overview& contents = library.Contents();
  WatchOptions options{.folders = {contents.linked_folders.begin(), contents.linked_folders.end()},
                       .exclusions = {contents.exclusions.begin(), contents.exclusions.end()},
                       .collection_file = contents.file};
  for (const Folder& folder : contents.folders) options.folders.insert(folder.path);
  if (std::exchange(options_, options) == options) return;
  watching_ = false;
  watcher_.emplace(options, [this](const std::set<std::filesystem::path>& directories) {
    QMetaObject::invokeMethod(this, [this, directories] {
      watching_ = true;
      if (!directories.empty()) Q_EMIT DirectoriesChanged(directories);
    });
  });
}

}  // namespace akin::ui
