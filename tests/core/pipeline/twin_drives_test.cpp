#include <fmt/core.h>
#include <sys/mount.h>

#include <cstdlib>

#include "tests/support/edits.h"
#include "tests/support/graphics.h"
#include "tests/support/library.h"

namespace akin::test {
namespace {

// Two cards that are clones of one empty image, with other pictures under the same names.
class Twins : public Library {
 protected:
  void SetUp() override {
    for (const char* slot : {"card", "other slot"}) fs::create_directory(At(slot));
    if (!Shell("mkfs.ext4 -q A 4M && cp A B") || !Insert("B", "card")) {
      GTEST_SKIP() << "This needs root, mkfs.ext4 and loop devices.";
    }
    Shoot("2.jpg", 12);
    Shoot("4.jpg", 14);
    Swap("A");
    for (int i = 1; i <= 3; ++i) Shoot(std::to_string(i) + ".jpg", i);
    Update({"card"});
    search = SaveMarks("s", "card/DCIM/1.jpg", "card/DCIM/2.jpg");
  }
  void TearDown() override {
    for (const char* slot : {"card", "other slot"}) Eject(slot);
  }

  bool Shell(const std::string& command) const {
    const std::string line =
        fmt::format("cd '{}' && ({}) >/dev/null 2>&1", scratch.Path().string(), command);
    return std::system(line.c_str()) == 0;  // NOLINT(bugprone-command-processor,cert-env33-c)
  }
  bool Insert(std::string_view card, std::string_view slot) const {
    return Shell(fmt::format("mount -o loop {} '{}'", card, slot));
  }
  void Eject(const fs::path& slot) const { umount2(At(slot).c_str(), MNT_DETACH); }
  void Swap(std::string_view card) const {
    Eject("card");
    ASSERT_TRUE(Insert(card, "card"));
  }
  void Shoot(const std::string& name, int seed) const {
    WriteJpeg(At("card/DCIM/" + name), PhotoLikePicture(seed));
  }

  std::vector<std::string> Online() const {
    std::vector<Picture> pictures = LoadPictures(collection);
    std::erase_if(pictures, [](const Picture& picture) { return picture.offline; });
    return NamesOf(pictures);
  }

  SearchId search = 0;
};

TEST_F(Twins, EachKeepsItsPicturesInWhicheverSlot) {
  for (int turn = 0; turn < 2; ++turn) {
    Swap("B");
    EXPECT_EQ(Update().removed, 0);
    EXPECT_EQ(CountPictures(collection), 5);
    EXPECT_THAT(Online(), ElementsAre("card/DCIM/2.jpg", "card/DCIM/4.jpg"));
    EXPECT_THAT(MarkedIn(search), HasSubstr("offline drive"));
    Swap("A");
    Update();
    EXPECT_EQ(FilesOpened(), 0);
    EXPECT_EQ(Online().size(), 3);
    EXPECT_EQ(MarkedIn(search), "card/DCIM/2.jpg");
  }
  Swap("B");
  ASSERT_TRUE(Insert("A", "other slot"));
  Update();
  EXPECT_EQ(Online().size(), 5);
  EXPECT_EQ(MarkedIn(search), "other slot/DCIM/2.jpg");
}

TEST_F(Twins, BothMayBeInAtOnceAndThenChangePlaces) {
  ASSERT_TRUE(Insert("B", "other slot"));
  Update({"other slot"});
  Eject("other slot");
  Swap("B");
  ASSERT_TRUE(Insert("A", "other slot"));
  EXPECT_EQ(Update().removed, 0);
  EXPECT_THAT(Online(), ElementsAre("card/DCIM/2.jpg", "card/DCIM/4.jpg", "other slot/DCIM/1.jpg",
                                    "other slot/DCIM/2.jpg", "other slot/DCIM/3.jpg"));
  EXPECT_EQ(MarkedIn(search), "other slot/DCIM/2.jpg");
}

TEST_F(Twins, ACardWhosePicturesWereAllEditedOrMovedIsStillItself) {
  for (const int i : {1, 2, 3}) {
    WriteJpeg(At(fmt::format("card/DCIM/{}.jpg", i)), Edited(PhotoLikePicture(i), "graded"));
  }
  EXPECT_EQ(Update().changed, 3);
  Move("card/DCIM", "card/sorted");
  EXPECT_EQ(Update().moved, 3);
  EXPECT_EQ(CountPictures(collection), 3);
  EXPECT_EQ(MarkedIn(search), "card/sorted/2.jpg");
}

}  // namespace
}  // namespace akin::test
