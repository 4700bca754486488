#include <thread>

#include "core/store/descriptions.h"
#include "core/store/folders.h"
#include "tests/support/library.h"

namespace akin::test {
namespace {

using namespace std::chrono_literals;

class Offline : public Library {
 protected:
  Offline() {
    Put("p/a.jpg", 1);
    Put("p/sub/b.jpg", 2);
    Put("p/sub/c.jpg", 3);
    Update({"p"});
  }

  void ExpectOffline(const fs::path& folder, const fs::path& picture) {
    const std::size_t count = CountPictures(collection);
    for (int run = 0; run < 2; ++run) EXPECT_THAT(Update().offline, ElementsAre(At(folder)));
    EXPECT_EQ(CountPictures(collection), count);
    EXPECT_TRUE(Get(picture).offline);
    EXPECT_FALSE(LoadThumbnail(collection, Id(picture)).empty());
  }

  void ExpectBackUnchanged(const fs::path& picture) {
    EXPECT_THAT(Update().offline, IsEmpty());
    EXPECT_EQ(FilesDecoded(), 0);
    EXPECT_FALSE(Get(picture).offline);
    EXPECT_FALSE(ListFolders(collection).at(0).offline);
    EXPECT_THAT(Skipped(), IsEmpty());
  }
};

TEST_F(Offline, AMissingOrEmptyFolderForgetsNothing) {
  Move("p", "unplugged");
  ExpectOffline("p", "p/sub/b.jpg");
  EXPECT_TRUE(ListFolders(collection).at(0).offline);
  fs::create_directory(At("p"));
  ExpectOffline("p", "p/sub/b.jpg");
  WriteFile(At("p/sub/NOT_MOUNTED"), "");
  ExpectOffline("p", "p/sub/b.jpg");
  fs::remove_all(At("p"));
  Move("unplugged", "p");
  ExpectBackUnchanged("p/sub/b.jpg");
}

TEST_F(Offline, ADriveMountedInsideAFolderMayBeAbsent) {
  SetFolderFault("p/sub", "mounted");
  Update();
  Move("p/sub", "unplugged");
  ExpectOffline("p/sub", "p/sub/b.jpg");
  fs::create_directory(At("p/sub"));
  ExpectOffline("p/sub", "p/sub/b.jpg");
  EXPECT_FALSE(Get("p/a.jpg").offline);
  Move("unplugged", "p/sub");
  ExpectBackUnchanged("p/sub/b.jpg");
}

TEST_F(Offline, LinksToAnAbsentDriveForgetNothing) {
  Put("drive/album/d.jpg", 4);
  Put("drive/e.jpg", 5);
  fs::create_symlink(At("drive/album"), At("p/album"));
  fs::create_symlink(At("drive/e.jpg"), At("p/e.jpg"));
  Update();
  Move("drive", "unplugged");
  ExpectOffline("p/album", "p/album/d.jpg");
  Move("unplugged", "drive");
  ExpectBackUnchanged("p/album/d.jpg");
  fs::remove(At("drive/e.jpg"));
  fs::remove(At("p/album"));
  EXPECT_EQ(Update().removed, 2);
}

TEST_F(Offline, ABackupCopyDoesNotTakeTheOfflinePicturesPlace) {
  fs::copy(At("p"), At("backup"), fs::copy_options::recursive);
  Move("p", "unplugged");
  EXPECT_EQ(Update({"backup"}).added, 3);
  ExpectOffline("p", "p/a.jpg");
}

TEST_F(Offline, RelocatingKeepsMarksAndExclusions) {
  const SearchId search = SaveMarks("s", "p/a.jpg", "p/sub/b.jpg");
  Put("p/private/d.jpg", 4);
  ExcludeFolder(collection, At("p/private"));
  fs::copy(At("p"), At("new"), fs::copy_options::recursive);
  fs::remove_all(At("p"));
  Update();
  Put("other/a.jpg", 5);
  EXPECT_THAT(ErrorOf([&] { RelocateFolder(collection, At("p"), At("other")); }),
              HasSubstr("None of the pictures"));
  RelocateFolder(collection, At("p"), At("new"));
  ExpectBackUnchanged("new/a.jpg");
  EXPECT_THAT(Names(), ElementsAre("new/a.jpg", "new/sub/b.jpg", "new/sub/c.jpg"));
  EXPECT_EQ(MarkedIn(search), "new/sub/b.jpg");
}

TEST_F(Offline, RelocatingOntoAnIndexedFolderOrIntoItselfMergesThem) {
  const SearchId search = SaveMarks("s", "p/a.jpg", "p/sub/b.jpg");
  fs::copy(At("p"), At("new"), fs::copy_options::recursive);
  Update({"new"});
  RelocateFolder(collection, At("p"), At("new"));
  Move("new", "spare");
  Move("spare", "new/sub");
  RelocateFolder(collection, At("new"), At("new/sub"));
  EXPECT_THAT(Names(), ElementsAre("new/sub/a.jpg", "new/sub/sub/b.jpg", "new/sub/sub/c.jpg"));
  EXPECT_THAT(NamesOf(ListFolders(collection)), ElementsAre("new/sub"));
  EXPECT_EQ(MarkedIn(search), "new/sub/sub/b.jpg");
}

TEST_F(Offline, AListingThatBreaksOffDeletesNothing) {
  for (const char* entry : {"sub", "a.jpg"}) {
    SetFolderFault("p", entry);
    const IndexSummary summary = Update();
    EXPECT_EQ(summary.removed, 0);
    ASSERT_THAT(Skipped(), ElementsAre("p"));
    EXPECT_THAT(ListSkipped(collection)[0].reason, HasSubstr("Input/output error"));
  }
  SetFolderFault("p", "");
  ExpectBackUnchanged("p/sub/b.jpg");
}

TEST_F(Offline, ADriveThatHangsHoldsUpNeitherOtherFoldersNorCancelling) {
  SetFolderFault("p/sub", "hang");
  std::stop_source stop;
  int reports = 0;
  std::jthread canceller;
  const auto cancel_once_stuck = [&](const Progress&) {
    if (++reports != 2) return;
    canceller = std::jthread([&] {
      std::this_thread::sleep_for(50ms);
      stop.request_stop();
    });
  };
  options.decoder.patience = 1h;
  EXPECT_TRUE(Update({}, {stop.get_token(), cancel_once_stuck}).cancelled);

  options.decoder.patience = 1s;
  Put("q/d.jpg", 4);
  const IndexSummary summary = Update({"p", "q"});
  EXPECT_EQ(std::tie(summary.added, summary.removed), std::tuple(1, 0));
  EXPECT_THAT(summary.offline, ElementsAre(At("p")));
  SetFolderFault("p/sub", "");
  ExpectBackUnchanged("p/sub/b.jpg");
}

}  // namespace
}  // namespace akin::test
