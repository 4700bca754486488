#include <QAccessible>
#include <QLabel>
#include <QSettings>

#include "tests/ui/window_test.h"

namespace akin::test {

TEST_F(WindowTest, BrowseIsATimelineWhoseScrubberJumpsAndWhoseHeadersSelect) {
  QSettings().remove("browse-order");
  QSettings().setValue("row-height", 296);
  OpenOnSubjects();
  EXPECT_EQ(Shown().front(), "stripes8");
  const std::span<const ui::Section> sections = Grid().List().Sections();
  ASSERT_EQ(sections.size(), kPerSubject);
  EXPECT_EQ(sections[1].first, 3);
  EXPECT_EQ(sections[1].Title().toStdString(), "June 2017");

  QTest::mouseClick(Grid().viewport(), Qt::LeftButton, {},
                    Grid().visualRect(Grid().List().index(3)).topLeft() + QPoint(20, -12));
  EXPECT_THAT(NamesOf(ui::AsExamples(Grid().Selected())),
              testing::ElementsAre("stripes7", "squares7", "discs7"));

  QWidget& scrubber = The("Position");
  QTest::mouseClick(&scrubber, Qt::LeftButton, {}, scrubber.rect().center());
  const int year = 2010 + Shown()[Grid().RowsInView().first].back() - '0';
  EXPECT_NEAR(year, 2015.5, 0.5);
  EXPECT_TRUE(Says("June " + std::to_string(year))) << Words();
}

TEST_F(WindowTest, PicturesCoverMostOfASmallScreen) {
  QSettings().remove("browse-order");
  const auto covered = [&] {
    double pixels = 0;
    for (auto [row, end] = Grid().RowsInView(); row < end; ++row) {
      const QRect tile = Grid().visualRect(Grid().List().index(row)) & Grid().viewport()->rect();
      pixels += tile.width() * tile.height();
    }
    return pixels / (1366 * 768);
  };
  for (int n = 0; n < 36; ++n) {
    WritePng(photos_ / ("a" + std::to_string(n) + ".png"),
             DrawSubject(static_cast<Subject>(n % 3), 20 + n, {n % 4 == 0 ? 60 : 135, 90}));
  }
  OpenOnSubjects();
  Q_EMIT backend_->notices.Withdrawn("model-subject");
  Settle();
  ASSERT_EQ(window_->size(), QSize(1366, 768));
  EXPECT_GE(covered(), 0.65);
  FindSimilarTo("discs1");
  ASSERT_TRUE(The("Side panel").isVisible());
  EXPECT_GE(covered(), 0.5);
}

TEST_F(WindowTest, AnUpdateIsToldWhichPicturesAreInView) {
  QSettings().setValue("row-height", 488);
  OpenOnSubjects();
  const auto in_view = [&] { return NamesOf(ui::AsExamples(backend_->updater.InView().Get())); };
  ASSERT_SOON(std::ranges::contains(in_view(), "discs1"));
  EXPECT_FALSE(std::ranges::contains(in_view(), "stripes8"));
  Press("End");
  ASSERT_SOON(std::ranges::contains(in_view(), "stripes8"));
  EXPECT_FALSE(std::ranges::contains(in_view(), "discs1"));
}

TEST_F(WindowTest, EachTileHasAnAccessibleNameAndState) {
  OpenOnSubjects();
  FindSimilarTo("discs1");
  Press("Y");
  const QAccessibleInterface& grid = *QAccessible::queryAccessibleInterface(&Grid());
  ASSERT_EQ(grid.childCount(), kSubjectPictures - 1);
  ASSERT_SOON(grid.child(0)->text(QAccessible::Name).toStdString() == Shown()[0] + ".png");
  EXPECT_THAT(TileText(0),
              testing::AllOf(testing::HasSubstr("Marked relevant"), testing::HasSubstr("15 Jun"),
                             testing::HasSubstr(photos_.string())));
  EXPECT_EQ(grid.child(0)->role(), QAccessible::ListItem);
  EXPECT_TRUE(grid.child(0)->state().checked && !grid.child(0)->state().selected);
  EXPECT_TRUE(grid.child(1)->state().focused && grid.child(1)->state().selected);
  EXPECT_EQ(grid.focusChild(), grid.child(1));
  const QPoint middle = grid.child(2)->rect().center();
  EXPECT_EQ(grid.indexOfChild(grid.childAt(middle.x(), middle.y())), 2);
}

TEST_F(WindowTest, ANewFileAppearsAndADeletedOneLeavesByThemselves) {
  OpenOnSubjects();
  ASSERT_SOON(backend_->watcher.IsWatching());
  WritePng(photos_ / "new/deep/arrived.png", DrawSubject(Subject::kDiscs, 90));
  ASSERT_SOON(Grid().List().rowCount() == kSubjectPictures + 1);
  EXPECT_EQ(Shown().front(), "arrived");
  remove_all(photos_ / "squares");
  ASSERT_SOON(Grid().List().rowCount() == 2 * kPerSubject + 1);
}

TEST_F(WindowTest, TheTimelineListsWhatIsLeftAsTheCatalogueDoes) {
  OpenOnSubjects();
  for (const char* name :
       {"discs/discs1", "squares/squares3", "squares/squares4", "stripes/stripes7"})
    remove(photos_ / (std::string(name) + ".png"));
  Press("F5");
  Order("Oldest First");
  ASSERT_EQ(Shown().size(), kSubjectPictures - 4);
  EXPECT_EQ(
      Shown(),
      NamesOf(ui::AsExamples(BrowsePictures(Collection(file_), {.order = PictureOrder::kDate}))));
}

TEST_F(WindowTest, AMentionStaysClearOfANoticeThatComesAfterIt) {
  OpenOnSubjects();
  Q_EMIT backend_->notices.Mentioned("In passing");
  backend_->notices.Warn("Two\nlines");
  const QList<QLabel*> labels = window_->findChildren<QLabel*>();
  const QLabel& mention = **std::ranges::find(labels, "In passing", &QLabel::text);
  Settle();
  EXPECT_TRUE(mention.parentWidget()->rect().contains(mention.geometry()));
}

}  // namespace akin::test
