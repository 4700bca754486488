#include <gmock/gmock.h>

#include <condition_variable>
#include <mutex>

#include "core/pipeline/folder_watcher.h"
#include "core/store/folders.h"
#include "tests/support/indexed_folder.h"
#include "tests/support/pictures.h"

namespace akin::test {
namespace {

using DirectorySet = std::set<std::filesystem::path>;

class Watched {
 public:
  explicit Watched(const WatchOptions& options)
      : watcher_(options, [this](const DirectorySet& directories) {
          const std::scoped_lock lock(mutex_);
          ready_ = true;
          reported_.insert(directories.begin(), directories.end());
          changed_.notify_all();
        }) {
    Await({});
  }

  // All that was reported by the time that these were.
  DirectorySet Await(const DirectorySet& expected) {
    std::unique_lock lock(mutex_);
    EXPECT_TRUE(changed_.wait_for(lock, std::chrono::seconds(60), [&] {
      return ready_ && std::ranges::includes(reported_, expected);
    }));
    return std::exchange(reported_, {});
  }

 private:
  std::mutex mutex_;
  std::condition_variable changed_;
  bool ready_ = false;
  DirectorySet reported_;
  FolderWatcher watcher_;
};

IndexSummary UpdateOnly(IndexedFolder& indexed, const DirectorySet& directories) {
  return UpdateCollection(indexed.Store(), {.directories = directories}, {});
}

}  // namespace

TEST(FolderWatcher, ReportsWhereFilesComeAndGoByNoticesOrAtIntervals) {
  for (const bool use_notices : {true, false}) {
    const ScratchFolder scratch;
    const std::filesystem::path top = scratch / "top";
    for (const char* name : {"a/b/old.jpg", "quiet/old.jpg", "private/old.jpg"})
      WriteFile(top / name, "x");
    for (const auto& entry : std::filesystem::recursive_directory_iterator(scratch.Path())) {
      last_write_time(entry, entry.last_write_time() - std::chrono::hours(1));
    }
    Watched watched({.folders = {top},
                     .exclusions = {top / "private"},
                     .use_notices = use_notices,
                     .interval = std::chrono::milliseconds(50)});
    WriteFile(top / "private/new.jpg", "x");
    WriteFile(top / "a/b/c/d/new.jpg", "x");
    const DirectorySet expected = {top / "a/b", top / "a/b/c", top / "a/b/c/d"};
    EXPECT_EQ(watched.Await(expected), expected);

    rename(top / "a", top / "moved");
    watched.Await({top, top / "moved/b/c/d"});
    WriteFile(top / "moved/b/later.jpg", "x");
    watched.Await({top / "moved/b"});

    rename(top, scratch / "away");
    watched.Await({top});
    rename(scratch / "away", top);
    watched.Await({top, top / "quiet"});
  }
}

TEST(FolderWatcher, SeesAnEditInPlaceAndPassesOverTheCollectionsOwnFiles) {
  const ScratchFolder scratch;
  WriteFile(scratch / "a/photo.jpg", "x");
  WriteFile(scratch / "b/my.akin", "x");
  Watched watched({.folders = {scratch.Path()}, .collection_file = scratch / "b/my.akin"});
  WriteFile(scratch / "b/my.akin-wal", "x");
  WriteFile(scratch / "a/photo.jpg", "y");
  EXPECT_EQ(watched.Await({scratch / "a"}), DirectorySet{scratch / "a"});
}

TEST(LimitedUpdate, TakesInTheNamedDirectoriesAndLeavesTheRestAsItIs) {
  IndexedFolder indexed(4, 2);
  const std::filesystem::path top = indexed.Folder();
  const Example moved = indexed.At(1, 0);
  create_directories(top / "new/deep");
  rename(indexed.PathOf(1, 0), top / "new/deep/moved.jpg");
  WriteJpeg(top / "new/deep/added.jpg", View(7, 0));
  remove_all(top / "2");
  remove(indexed.PathOf(3, 0));
  WriteJpeg(top / "0/unseen.jpg", View(8, 0));

  const IndexSummary summary = UpdateOnly(indexed, {top, top / "1", top / "new", top / "new/deep"});
  EXPECT_EQ(std::tuple(summary.added, summary.moved, summary.removed, summary.unchanged),
            std::tuple(1, 1, 2, 1));
  EXPECT_EQ(indexed.PathOf(*moved.picture), top / "new/deep/moved.jpg");
  EXPECT_EQ(CountPictures(indexed.Store()), 7);
  EXPECT_FALSE(ListFolders(indexed.Store()).front().offline);

  const IndexSummary rest = indexed.Update();
  EXPECT_EQ(std::tuple(rest.added, rest.removed), std::tuple(1, 1));
}

}  // namespace akin::test
