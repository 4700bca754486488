#include <QAbstractButton>
#include <QListView>
#include <QTableView>

#include "core/image/thumbnail.h"
#include "tests/support/graphics.h"
#include "tests/support/pictures.h"
#include "tests/ui/window_test.h"

namespace akin::test {
namespace {

// "a" has an identical file and a smaller copy; "b" has a mirrored version; "c" stands alone.
void WriteDuplicates(const fs::path& folder) {
  for (int seed = 1; const char* name : {"a.jpg", "b.jpg", "c.jpg"})
    WriteJpeg(folder / name, PhotoLikePicture(seed++));
  WriteFile(folder / "a-same.jpg", ReadFile(folder / "a.jpg"));
  WriteJpeg(folder / "a-small.jpg", ScaleToSide(PhotoLikePicture(1), 320));
  cv::Mat3b mirrored;
  cv::flip(PhotoLikePicture(2), mirrored, 1);
  WriteJpeg(folder / "b-mirrored.jpg", mirrored);
}

}  // namespace

TEST_F(WindowTest, DuplicatesGoToTheTrashOnlyOnceConfirmedAndComeBackWithUndo) {
  WriteDuplicates(photos_);
  Open({photos_});
  Settle();
  FindSimilarTo("c");
  Order("Stack Copies and Bursts");
  ClickTile(RowOf("a-small"), TilePart::kRelevant);
  Click("Duplicates");
  ASSERT_SOON(Says("a-same.jpg") && Says("Suggested to keep") && Says("Sharpness 100%"));
  Click("Move 1 to Trash");
  Press("Esc");
  Settle();
  EXPECT_TRUE(exists(photos_ / "a-same.jpg"));

  Press("X");
  EXPECT_TRUE(The<QAbstractButton>("Move a.jpg to Trash").isChecked()) << "Its copy would stay.";
  Press("Ctrl+PgDown");
  ASSERT_SOON(Says("a-small.jpg") && Says("smaller"));
  Press("Right, X");
  EXPECT_TRUE(Says("One file of each photo must stay"));
  Press("Left, X, Right, X, Del");
  EXPECT_EQ(The<QTableView>("Files to move").model()->rowCount(), 2);
  Click("Move to Trash");
  ASSERT_SOON(Says("Moved 2 files"));
  Settle();
  EXPECT_FALSE(exists(photos_ / "a-same.jpg") || exists(photos_ / "a-small.jpg"));
  EXPECT_TRUE(exists(photos_ / "a.jpg"));
  EXPECT_THAT(NamesOf(Request().relevant), testing::ElementsAre("a"));
  ASSERT_SOON(Says("b-mirrored.jpg"));

  Press("Ctrl+Z");
  ASSERT_SOON(Says("Put back 2 files"));
  Settle();
  EXPECT_EQ(ReadFile(photos_ / "a-same.jpg"), ReadFile(photos_ / "a.jpg"));
  EXPECT_THAT(NamesOf(Request().relevant), testing::ElementsAre("a-small"));
}

TEST_F(WindowTest, NotDuplicatesIsRememberedAndAWholeFolderIsTickedAtOnce) {
  for (int seed = 1; seed <= 2; ++seed) {
    const std::string name = std::to_string(seed) + ".jpg";
    WriteJpeg(photos_ / "full" / name, PhotoLikePicture(seed));
    WriteJpeg(photos_ / "small" / name, ScaleToSide(PhotoLikePicture(seed), 320));
  }
  Open({photos_});
  Settle();
  Press("Ctrl+5");
  const QAbstractItemModel& groups = *The<QListView>("Groups").model();
  ASSERT_SOON(groups.rowCount() == 2);
  EXPECT_FALSE(The<QAbstractButton>("Move to Trash").isEnabled())
      << "Copies are not ticked in advance.";
  Press("Ctrl+PgDown, Space");
  EXPECT_TRUE(Says("is also in"));
  EXPECT_TRUE(The<QAbstractButton>("Move 2 to Trash").isEnabled());

  Press("Ctrl+PgUp, D");
  ASSERT_SOON(groups.rowCount() == 1);
  Open();
  Settle();
  Press("Ctrl+5");
  EXPECT_EQ(The<QListView>("Groups").model()->rowCount(), 1);
}

TEST_F(WindowTest, TheSamePhotoHasABadgeAndBrowseFoldsCopies) {
  WriteDuplicates(photos_);
  Open({photos_});
  Settle();
  FindSimilarTo("b");
  EXPECT_EQ(Shown()[0], "b-mirrored");
  EXPECT_THAT(TileText(0), testing::HasSubstr("Same photo: mirrored"));
  EXPECT_TRUE(Grid().List().At(1).badge.isEmpty());

  Press("Ctrl+1");
  Order("Stack Copies and Bursts");
  ASSERT_EQ(Shown().size(), 4);
  EXPECT_EQ(Grid().List().At(0).stack_size, 3);
  ClickTile(0, TilePart::kStack);
  Settle();
  EXPECT_EQ(Shown().size(), 6);
}

}  // namespace akin::test
