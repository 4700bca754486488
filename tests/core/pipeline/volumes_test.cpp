#include <sys/mount.h>

#include "core/store/folders.h"
#include "tests/support/library.h"

namespace akin::test {
namespace {

// Two cards, which are real file systems in memory, and a slot for them.
class Cards : public Library {
 protected:
  void SetUp() override {
    for (const char* folder : {"A", "B", "card", "other slot"}) fs::create_directory(At(folder));
    for (const char* card : {"A", "B"}) {
      if (mount("tmpfs", At(card).c_str(), "tmpfs", 0, "size=4m") != 0) {
        GTEST_SKIP() << "Mounting needs root.";
      }
    }
    for (int i = 1; i <= 3; ++i) Put("A/DCIM/" + std::to_string(i) + ".jpg", i);
    Put("B/DCIM/2.jpg", 12);
    Insert("A", "card");
    Update({"card"});
    search = SaveMarks("s", "card/DCIM/1.jpg", "card/DCIM/2.jpg");
    marked = Id("card/DCIM/2.jpg");
    Eject("card");
  }
  void TearDown() override {
    for (const char* point : {"card", "other slot", "A", "B"}) Eject(point);
  }

  void Insert(const fs::path& card, const fs::path& slot) const {
    ASSERT_EQ(mount(At(card).c_str(), At(slot).c_str(), nullptr, MS_BIND, nullptr), 0);
  }
  void Eject(const fs::path& slot) const { umount2(At(slot).c_str(), MNT_DETACH); }

  std::ptrdiff_t CountOffline() const {
    return std::ranges::count(LoadPictures(collection), true, &Picture::offline);
  }

  SearchId search = 0;
  PictureId marked = 0;
};

TEST_F(Cards, EachKeepsItsPicturesWhileTheyTakeTurns) {
  for (int turn = 0; turn < 2; ++turn) {
    Insert("B", "card");
    EXPECT_EQ(Update().removed, 0);
    EXPECT_EQ(FilesDecoded(), 1 - turn);
    EXPECT_EQ(CountPictures(collection), 4);
    EXPECT_EQ(CountOffline(), 3);
    EXPECT_FALSE(ListFolders(collection).at(0).offline);
    EXPECT_NE(Id("card/DCIM/2.jpg"), marked);
    EXPECT_FALSE(fs::exists(LoadPicture(collection, marked).value().path));
    Eject("card");
    Insert("A", "card");
    Update();
    EXPECT_EQ(FilesOpened(), 0);
    EXPECT_EQ(CountOffline(), 1);
    EXPECT_EQ(MarkedIn(search), "card/DCIM/2.jpg");
    Eject("card");
  }
}

TEST_F(Cards, AStrayPictureInTheEmptySlotErasesNothing) {
  EXPECT_THAT(Update().offline, ElementsAre(At("card")));
  Put("card/stray.jpg", 20);
  EXPECT_THAT(Update().offline, ElementsAre(At("card/DCIM")));
  EXPECT_EQ(CountOffline(), 3);
  fs::remove(At("card/stray.jpg"));
  EXPECT_EQ(Update().removed, 1);
  EXPECT_EQ(MarkedIn(search), "card/DCIM/2.jpg");
}

TEST_F(Cards, ACardIsFollowedToAnotherSlotWithItsExclusions) {
  Put("A/private/4.jpg", 4);
  Insert("A", "card");
  ExcludeFolder(collection, At("card/private"));
  Eject("card");
  Insert("A", "other slot");
  EXPECT_THAT(Update().offline, IsEmpty());
  EXPECT_EQ(FilesOpened(), 0);
  EXPECT_EQ(CountPictures(collection), 3);
  EXPECT_EQ(MarkedIn(search), "other slot/DCIM/2.jpg");
  EXPECT_THAT(NamesOf(ListFolders(collection)), ElementsAre("other slot"));
  EXPECT_THAT(ListExclusions(collection), ElementsAre(At("other slot/private")));
}

TEST_F(Cards, BothMayBeInAtOnceAfterTheyShared) {
  Insert("B", "card");
  Update();
  Insert("A", "other slot");
  Update();
  EXPECT_THAT(Names(), ElementsAre("card/DCIM/2.jpg", "other slot/DCIM/1.jpg",
                                   "other slot/DCIM/2.jpg", "other slot/DCIM/3.jpg"));
  EXPECT_EQ(CountOffline(), 0);
  EXPECT_EQ(MarkedIn(search), "other slot/DCIM/2.jpg");
}

TEST_F(Cards, ACopyOnANewDiskTakesOverWithoutBeingDecoded) {
  fs::copy(At("A"), At("B"), fs::copy_options::recursive | fs::copy_options::overwrite_existing);
  Insert("B", "card");
  Update();
  EXPECT_EQ(FilesDecoded(), 0);
  EXPECT_THAT(Names(), ElementsAre("card/DCIM/1.jpg", "card/DCIM/2.jpg", "card/DCIM/3.jpg"));
  EXPECT_EQ(Id("card/DCIM/2.jpg"), marked);
  EXPECT_THAT(Update().offline, IsEmpty());
}

TEST_F(Cards, PicturesDeletedFromACardThatIsInLeave) {
  fs::remove_all(At("A/DCIM"));
  Insert("A", "card");
  EXPECT_EQ(Update().removed, 3);
  EXPECT_THAT(Update().offline, IsEmpty());
}

using LocalFolders = Library;

TEST_F(LocalFolders, DeletedPicturesLeaveEvenIfTheyWereAllOfTheFolder) {
  for (const char* deleted : {"p/sub/a.jpg", "p/sub", "p"}) {
    Put("p/sub/a.jpg", 1);
    Update({"p"});
    fs::remove_all(At(deleted));
    EXPECT_EQ(Update().removed, 1) << deleted;
  }
}

}  // namespace
}  // namespace akin::test
