#include <QSlider>

#include "core/store/index_lock.h"
#include "tests/ui/window_test.h"

namespace akin::test {

using testing::Each;
using testing::ElementsAre;
using testing::SizeIs;
using testing::StartsWith;

TEST_F(WindowTest, BrowsesByFolderNameAndOrder) {
  OpenOnSubjects();
  const Names by_name = Shown();
  EXPECT_THAT(by_name, SizeIs(kSubjectPictures));
  EXPECT_TRUE(std::ranges::is_sorted(by_name));

  Order("Newest First");
  EXPECT_EQ(Shown().front(), "stripes8");
  Order("Oldest First");
  EXPECT_EQ(Shown()[1], "squares1");
  Order("Shuffled");
  EXPECT_NE(Shown(), by_name);
  EXPECT_THAT(Shown(), testing::UnorderedElementsAreArray(by_name));

  ClickItem("Folders", "squares");
  Settle();
  EXPECT_THAT(Shown(), testing::AllOf(SizeIs(kPerSubject), Each(StartsWith("squares"))));
  Press("Ctrl+F");
  Type("RES3");
  Settle();
  EXPECT_THAT(Shown(), ElementsAre("squares3"));
  Type("yn");
  Settle();
  EXPECT_THAT(Grid().List().EmptyText().toStdString(), testing::HasSubstr("RES3yn"));
  EXPECT_TRUE(IsBlank(Request())) << "Letters in the filter must not mark.";
  Press("Esc");
  Settle();
  EXPECT_THAT(Shown(), SizeIs(kPerSubject));
}

TEST_F(WindowTest, PaintsThumbnailsAtTheChosenSize) {
  OpenOnSubjects();
  const auto picture = [&] {
    return PartOfTile(Grid().visualRect(Grid().List().index(0)), TilePart::kPicture);
  };
  const auto is_red = [&] {
    const QColor colour = Grid().viewport()->grab().toImage().pixelColor(picture().center());
    return colour.hue() >= 5 && colour.hue() < 55 && colour.saturation() > 100;
  };
  ASSERT_SOON(is_red());
  const int height = picture().height();
  QTest::keyClick(&The<QSlider>("Thumbnail size"), Qt::Key_PageUp);
  Press("Ctrl+=");
  EXPECT_NEAR(picture().height(), height + 64, 24);
  ASSERT_SOON(is_red());
}

TEST_F(WindowTest, KeepsItsPlaceWhenPicturesArrive) {
  OpenOnSubjects();
  Press("+, +, +");
  ClickTile(RowOf("stripes2"));
  Press("End");
  Grid().scrollTo(Grid().List().index(8));
  const int top = Grid().RowsInView().first;
  const std::string top_name = Shown()[top];
  const int top_y = Grid().visualRect(Grid().List().index(top)).top();
  ASSERT_GT(top, 0);

  for (int n = 0; n < 10; ++n) {
    WritePng(photos_ / ("a" + std::to_string(n) + ".png"), DrawSubject(Subject::kDiscs, 20 + n));
    if (n != 2 && n != 9) continue;  // They arrive in two batches.
    Press("F5");
    Settle();
  }
  EXPECT_THAT(Shown(), SizeIs(kSubjectPictures + 10));
  EXPECT_EQ(Grid().visualRect(Grid().List().index(RowOf(top_name))).top(), top_y);
  EXPECT_THAT(NamesOf(ui::AsExamples(Grid().Selected())), ElementsAre("stripes8"));
}

TEST_F(WindowTest, ViewerStepsZoomsAndMarks) {
  WritePng(photos_ / "a-large.png", DrawSubject(Subject::kDiscs, 30, {2000, 1500}));
  OpenOnSubjects();
  QTest::mouseDClick(
      window_->windowHandle(), Qt::LeftButton, {},
      Grid().mapTo(window_.get(), Grid().visualRect(Grid().List().index(0)).center()));
  auto& view = The<ui::PictureView>("Picture");
  ASSERT_SOON(Says("1 of 25:  a-large.png") && Says("2000 × 1500"));
  ASSERT_SOON(view.Image().width() >= view.Box().width());
  EXPECT_TRUE(QRectF(view.rect()).adjusted(-1, -1, 1, 1).contains(view.Box()));

  Press("Z");
  EXPECT_EQ(view.Box().width(), 2000);
  ASSERT_SOON(view.Image().width() == 2000);

  Press("Right, Y, N");
  EXPECT_THAT(NamesOf(Request().relevant), ElementsAre("discs1"));
  EXPECT_THAT(NamesOf(Request().irrelevant), ElementsAre("discs2"));
  ASSERT_SOON(Says("discs3.png") && Says("15 Jun 2013"));
  EXPECT_TRUE(view.IsFitted());
  Press("Left, Esc");
  EXPECT_TRUE(Grid().hasFocus());
  EXPECT_EQ(Grid().currentIndex().row(), RowOf("discs2"));
}

TEST_F(WindowTest, ViewerKeepsItsZoomAndSpotAmongPicturesOfOneSize) {
  OpenOnSubjects();
  FindSimilarTo("discs1");
  Press("Return");
  auto& view = The<ui::PictureView>("Picture");
  ASSERT_SOON(Says("Score ") && Says("120 × 90"));
  Press("+, +, +");
  const QRectF centred = view.Box();
  Press("Shift+Right, Down");
  const QRectF moved = view.Box();
  EXPECT_LT(moved.left(), centred.left());
  EXPECT_LT(moved.top(), centred.top());

  Press("Right");
  ASSERT_SOON(Says("2 of 23") && !view.Image().isNull());
  EXPECT_EQ(view.Box(), moved);
  Press("Esc, Return");
  EXPECT_TRUE(view.IsFitted());
}

TEST_F(WindowTest, AFileThatChangedOnDiskIsShownInItsNewShape) {
  OpenOnSubjects();
  const Collection store(file_);
  const IndexLock no_update(store);
  WritePng(photos_ / "discs/discs1.png", DrawSubject(Subject::kDiscs, 1, {60, 100}));
  ClickTile(RowOf("discs1"));
  Press("Return");
  auto& view = The<ui::PictureView>("Picture");
  ASSERT_SOON(view.Image().size() == QSize(60, 100));
  EXPECT_NEAR(view.Box().width() / view.Box().height(), 0.6, 0.001);
}

TEST_F(WindowTest, AChangeToTheCollectionReloadsOnlyTheThumbnailsThatChanged) {
  OpenOnSubjects();
  const auto pixels_of = [&](const std::string& name) -> qint64 {
    const ui::Thumbnail* thumbnail = Grid().StateOf(RowOf(name)).thumbnail;
    const QSize tile = Grid().visualRect(Grid().List().index(RowOf(name))).size();
    return thumbnail != nullptr && thumbnail->box == tile ? thumbnail->pixmap.cacheKey() : 0;
  };
  Press("Home");
  const Names shown = Shown();
  ASSERT_SOON(pixels_of(shown[0]) != 0 && pixels_of(shown[1]) != 0);
  const qint64 kept = pixels_of(shown[0]);
  const qint64 replaced = pixels_of(shown[1]);
  const fs::path file = LoadPicture(Collection(file_), Grid().List().At(1).picture)->path;
  const auto time = last_write_time(file);
  WritePng(file, QImage(QString::fromStdString(file)).mirrored(true, false));
  last_write_time(file, time + std::chrono::seconds(1));
  Press("F5");
  ASSERT_SOON(pixels_of(shown[1]) != replaced);
  EXPECT_EQ(pixels_of(shown[0]), kept);
}

TEST_F(WindowTest, FullScreenGivesTheViewerTheWholeWindow) {
  OpenOnSubjects();
  const QWidget& folders = The("Folders");
  Press("F4");
  const QWidget& features = The("Side panel");
  Press("F4, F11");
  EXPECT_TRUE(folders.isVisible());
  Press("Home, Return");
  EXPECT_FALSE(folders.isVisible());
  Press("Y, Esc");
  EXPECT_EQ(Request().relevant.size(), 1);
  EXPECT_TRUE(folders.isVisible());
  EXPECT_FALSE(features.isVisible()) << "It was closed before.";
}

}  // namespace akin::test
