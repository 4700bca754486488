#include "core/pipeline/duplicates/trash.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <sys/mount.h>

#include "tests/support/duplicates_folder.h"
#include "tests/support/edits.h"
#include "tests/support/scoped_variable.h"

namespace akin {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;

class TrashTest : public testing::Test {
 protected:
  void SetUp() override {
    const cv::Mat3b photo = test::PhotoLikePicture(1, {320, 240});
    for (const char* name : {"keep.jpg", "ä 1%.jpg", "sub/ä 1%.jpg"}) folder_.Add(name, photo);
    folder_.Add("small.jpg", test::Edited(photo, "smaller"));
    folder_.Update();
  }

  Removal RemovalOf(const std::string& extra, const std::string& keeper = "keep.jpg",
                    DuplicateKind kind = DuplicateKind::kIdentical) {
    return {LoadPicture(folder_.Store(), folder_.Id(extra)).value(),
            LoadPicture(folder_.Store(), folder_.Id(keeper)).value(), kind};
  }

  TrashReport Move(const std::vector<Removal>& removals) {
    return MoveToTrash(folder_.Store(), removals, {});
  }

  // The reason, once it is seen that the file stayed.
  std::string Refusal(const Removal& removal) {
    const TrashReport report = Move({removal});
    EXPECT_TRUE(fs::exists(removal.extra.path));
    EXPECT_TRUE(LoadPicture(folder_.Store(), removal.extra.id));
    return report.trashed.empty() ? report.refused.at(0).reason : "";
  }

  fs::path Trash() const { return folder_.Outside("data/Trash"); }

  test::DuplicatesFolder folder_;
  test::ScopedVariable data_home_{"XDG_DATA_HOME", folder_.Outside("data")};
};

TEST_F(TrashTest, MovesFilesAsTheDesktopExpectsAndPutsThemBack) {
  const std::string bytes = test::ReadFile(folder_ / "keep.jpg");
  const TrashReport report = Move({RemovalOf("ä 1%.jpg"), RemovalOf("sub/ä 1%.jpg")});
  EXPECT_THAT(report.refused, testing::IsEmpty());
  EXPECT_FALSE(fs::exists(folder_ / "ä 1%.jpg"));
  EXPECT_EQ(test::ReadFile(Trash() / "files/ä 1%.2.jpg"), bytes);
  EXPECT_THAT(test::ReadFile(Trash() / "info/ä 1%.2.jpg.trashinfo"),
              testing::StartsWith("[Trash Info]\nPath=" + folder_.Folder().string() +
                                  "/sub/%C3%A4%201%25.jpg\nDeletionDate=2"));
  EXPECT_THAT(folder_.Groups(), testing::ElementsAre("copy: keep.jpg, small.jpg"));

  test::WriteFile(folder_ / "ä 1%.jpg", "new");
  const std::vector<SkippedFile> failures = UndoTrash(folder_.Store(), report);
  EXPECT_THAT(failures.at(0).reason, HasSubstr("taken its name"));
  EXPECT_EQ(test::ReadFile(folder_ / "ä 1%.jpg"), "new");
  EXPECT_EQ(test::ReadFile(folder_ / "sub/ä 1%.jpg"), bytes);
  EXPECT_FALSE(fs::exists(Trash() / "info/ä 1%.2.jpg.trashinfo"));
}

TEST_F(TrashTest, UsesTheTrashOfASecondDrive) {
  const fs::path drive = folder_ / "card";
  fs::create_directory(drive);
  if (mount("tmpfs", drive.c_str(), "tmpfs", 0, "size=4m") != 0)
    GTEST_SKIP() << "Mounting needs root.";
  const std::shared_ptr<void> eject(nullptr, [&](void*) { umount2(drive.c_str(), MNT_DETACH); });
  const std::string bytes = test::ReadFile(folder_ / "keep.jpg");
  test::WriteFile(drive / "DCIM/a.jpg", bytes);
  test::WriteFile(drive / "DCIM/a.jpg.xmp", "x");
  const auto expect_in = [&](const fs::path& trash) {
    folder_.Update();
    const TrashReport report = Move({RemovalOf("card/DCIM/a.jpg")});
    EXPECT_EQ(test::ReadFile(trash / "files/a.jpg"), bytes);
    EXPECT_THAT(test::ReadFile(trash / "info/a.jpg.xmp.trashinfo"),
                HasSubstr("\nPath=DCIM/a.jpg.xmp\n"));
    folder_.Update();
    EXPECT_EQ(CountPictures(folder_.Store()), 4);
    EXPECT_THAT(UndoTrash(folder_.Store(), report), testing::IsEmpty());
  };
  const std::string user = std::to_string(getuid());
  fs::create_directory(drive / ".Trash");  // It is not to be trusted without the sticky bit.
  expect_in(drive / (".Trash-" + user));
  fs::permissions(drive / ".Trash", fs::perms::sticky_bit, fs::perm_options::add);
  expect_in(drive / ".Trash" / user);

  folder_.Update();
  ASSERT_EQ(mount(nullptr, drive.c_str(), nullptr, MS_REMOUNT | MS_RDONLY, nullptr), 0);
  EXPECT_THAT(Refusal(RemovalOf("card/DCIM/a.jpg")), HasSubstr("Read-only"));
}

TEST_F(TrashTest, TakesOnlyTheSidecarsThatNoOtherFileNeeds) {
  for (const char* name : {"small.jpg.xmp", "small.xmp", "small.cr2", "sub/ä 1%.xmp"}) {
    test::WriteFile(folder_ / name, "x");
  }
  const TrashReport report =
      Move({RemovalOf("small.jpg", "keep.jpg", DuplicateKind::kCopy), RemovalOf("sub/ä 1%.jpg")});
  EXPECT_TRUE(fs::exists(Trash() / "files/small.jpg.xmp"));
  EXPECT_TRUE(fs::exists(Trash() / "files/ä 1%.xmp"));
  EXPECT_TRUE(fs::exists(folder_ / "small.xmp"));
  UndoTrash(folder_.Store(), report);
  EXPECT_TRUE(fs::exists(folder_ / "small.jpg.xmp"));
}

TEST_F(TrashTest, PassesMarksToTheKeeperUntilUndone) {
  const PictureId extra = folder_.Id("ä 1%.jpg");
  const PictureId small = folder_.Id("small.jpg");
  const SearchRequest request{.query = {{small}}, .relevant = {{extra}}};
  const SearchId search = SaveSearch(folder_.Store(), {.name = "mine", .history = {{request}}});
  const TrashReport report = Move({RemovalOf("ä 1%.jpg")});
  EXPECT_EQ(LoadSearch(folder_.Store(), search).value().Request().relevant.at(0).picture,
            folder_.Id("keep.jpg"));
  UndoTrash(folder_.Store(), report);
  folder_.Update();
  EXPECT_EQ(LoadSearch(folder_.Store(), search).value().Request(), request);
  EXPECT_EQ(folder_.Id("ä 1%.jpg"), extra);
}

TEST_F(TrashTest, RefusesUnlessTheKeeperIsSafe) {
  const Removal removal = RemovalOf("ä 1%.jpg");
  const fs::path keeper = removal.keeper.path;
  EXPECT_THAT(Refusal(RemovalOf("small.jpg")), HasSubstr("same bytes"));
  EXPECT_THAT(Refusal(RemovalOf("keep.jpg")), HasSubstr("itself on the list"));
  EXPECT_EQ(Move({removal, RemovalOf("keep.jpg", "ä 1%.jpg")}).refused.size(), 2);

  folder_.Add("keep.jpg", test::PhotoLikePicture(2));
  EXPECT_THAT(Refusal(removal), HasSubstr("has changed"));
  folder_.Update();
  EXPECT_THAT(Refusal(removal), HasSubstr("has changed"));
  fs::remove(keeper);
  EXPECT_THAT(Refusal(removal), HasSubstr("offline or gone"));
  fs::create_symlink(removal.extra.path, keeper);
  EXPECT_THAT(Refusal(removal), HasSubstr("only a link"));
  fs::remove(keeper);
  fs::create_hard_link(removal.extra.path, keeper);
  EXPECT_THAT(Refusal(removal), HasSubstr("same file by another path"));
}

TEST_F(TrashTest, RefusesAnExtraThatHasChanged) {
  const Removal removal = RemovalOf("small.jpg", "keep.jpg", DuplicateKind::kCopy);
  folder_.Add("small.jpg", test::PhotoLikePicture(2));
  EXPECT_EQ(Refusal(removal), "It has changed since it was compared.");
}

TEST_F(TrashTest, RefusesWhereThereIsNoTrash) {
  test::WriteFile(Trash(), "A file is in its place.");
  EXPECT_THAT(Refusal(RemovalOf("ä 1%.jpg")), HasSubstr("no Trash"));
}

}  // namespace
}  // namespace akin
