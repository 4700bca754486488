#include <QClipboard>
#include <QPainter>
#include <QPushButton>
#include <future>

#include "tests/support/cli.h"
#include "tests/support/pictures.h"
#include "tests/support/test_model.h"
#include "tests/ui/window_test.h"
#include "ui/bars/example_strip.h"
#include "ui/base/theme.h"

namespace akin::test {
namespace {

using testing::Contains;
using testing::Each;
using testing::ElementsAre;
using testing::IsEmpty;
using testing::Not;
using testing::StartsWith;

Names FirstOf(const Names& names, std::size_t count) {
  return {names.begin(), names.begin() + std::min(count, names.size())};
}

}  // namespace

TEST_F(WindowTest, MarksWaitForRefineAndThenRankAsTheCommandLineDoes) {
  OpenOnSubjects();
  FindSimilarTo("discs1");
  const Names first_page = Shown();
  EXPECT_THAT(FirstOf(first_page, 5), Each(StartsWith("discs")));
  EXPECT_FALSE(The<QPushButton>("Refine").isEnabled());

  const QRect place = Grid().visualRect(Grid().List().index(1));
  const QPoint origin = Grid().mapToGlobal(QPoint());
  const QRect button = PartOfTile(place, TilePart::kIrrelevant);
  ClickTile(1, TilePart::kIrrelevant);
  Settle();
  EXPECT_EQ(Shown(), first_page);
  EXPECT_EQ(Grid().visualRect(Grid().List().index(1)), place);
  EXPECT_EQ(Grid().mapToGlobal(QPoint()), origin);
  EXPECT_EQ(Grid().viewport()->grab().toImage().pixelColor(button.center() + QPoint(0, 10)),
            ui::kIrrelevantColour);

  ClickTile(RowOf("stripes1"), TilePart::kRelevant);
  ClickTile(RowOf("stripes2"), TilePart::kRelevant);
  Click("Refine");
  Settle();
  EXPECT_TRUE(Says("Round 1"));
  Names expected;
  const auto answer = CliJson(
      file_, {"search", photos_ / "discs/discs1.png", "--relevant",
              photos_ / "stripes/stripes1.png", "--relevant", photos_ / "stripes/stripes2.png",
              "--irrelevant", photos_ / "discs" / (first_page[1] + ".png")});
  for (const auto& hit : answer["results"]) {
    expected.push_back(fs::path(hit["path"].get<std::string>()).stem());
  }
  EXPECT_EQ(Shown(), expected);
  EXPECT_THAT(FirstOf(Shown(), 8), Contains(StartsWith("stripes")));
}

TEST_F(WindowTest, SearchesByKeyboardAloneAndUndoesAcrossRounds) {
  OpenOnSubjects();
  Press("Right, S");
  Settle();
  EXPECT_THAT(NamesOf(Request().query), ElementsAre("discs1"));
  const Names round0 = Shown();
  Press("Y, Y, N, R");
  Settle();
  EXPECT_THAT(NamesOf(Request().relevant), ElementsAre(round0[0], round0[1]));
  EXPECT_THAT(NamesOf(Request().irrelevant), ElementsAre(round0[2]));
  const Names round1 = Shown();
  EXPECT_THAT(round1, Not(Contains(round0[0])));

  Press("End, Shift+Left, Shift+Left, N, R");
  Settle();
  EXPECT_EQ(Request().irrelevant.size(), 4);
  const Names round2 = Shown();

  for (const auto& [keys, page] : {std::pair("Ctrl+Z", round1),
                                   {"Ctrl+Z, Ctrl+Z", round0},
                                   {"Ctrl+Y, Ctrl+Y, Ctrl+Shift+Z", round2}}) {
    Press(keys);
    Settle();
    EXPECT_EQ(Shown(), page) << keys;
  }

  Press("Ctrl+1");
  ClickTile(RowOf("squares1"), TilePart::kFindSimilar);
  EXPECT_TRUE(Says("Undo brings back"));
  Settle();
  Press("Ctrl+Z");
  Settle();
  EXPECT_EQ(Shown(), round2) << "A new search must not lose the last one.";
}

TEST_F(WindowTest, MarksManyAtOnceAndTakesMarksBackInTheTray) {
  OpenOnSubjects();
  ClickTile(0);
  ClickTile(2, TilePart::kPicture, Qt::ShiftModifier);
  ClickTile(4, TilePart::kPicture, Qt::ControlModifier);
  ClickTile(1, TilePart::kRelevant);
  EXPECT_THAT(NamesOf(Request().relevant), ElementsAre("discs1", "discs2", "discs3", "discs5"));
  ClickTile(3, TilePart::kRelevant);
  ClickTile(3, TilePart::kIrrelevant);
  EXPECT_THAT(NamesOf(Request().irrelevant), ElementsAre("discs4"));
  EXPECT_TRUE(Says("\n4\n"));

  auto& strip = The<ui::ExampleStrip>("Relevant");
  QTest::mouseClick(strip.viewport(), Qt::LeftButton, {},
                    strip.RemoveButton(strip.model()->index(0, 0)).center());
  EXPECT_THAT(NamesOf(Request().relevant), ElementsAre("discs1", "discs2", "discs3"));

  Click("Refine");
  Settle();
  EXPECT_THAT(FirstOf(Shown(), 2), Each(StartsWith("discs"))) << "Marks alone are a search.";
}

TEST_F(WindowTest, AskMePutsQuestionsUntilTheUserGoesBack) {
  OpenOnSubjects();
  FindSimilarTo("discs1");
  Click("Ask Me");
  Settle();
  const Names questions = Shown();
  EXPECT_EQ(questions.size(), 10);
  Press("Y, R");
  Settle();
  EXPECT_THAT(Shown(), testing::AllOf(testing::SizeIs(10), Not(Contains(questions[0]))));
  Press("N");
  Click("Back to the Results");
  Settle();
  EXPECT_EQ(Shown().size(), kSubjectPictures - 3) << "The last answer must count too.";
  EXPECT_FALSE(Says("least sure"));
  EXPECT_TRUE(Grid().hasFocus());

  Press("A");
  Settle();
  FindSimilarTo("stripes1");
  EXPECT_EQ(Shown().size(), kSubjectPictures - 1);
}

TEST_F(WindowTest, AsksWithFilesDropsAndPastes) {
  OpenOnSubjects();
  const auto expect_results = [&](const char* subject) {
    Settle();
    EXPECT_THAT(FirstOf(Shown(), 3),
                ElementsAre(StartsWith(subject), StartsWith(subject), StartsWith(subject)));
  };
  WritePng(scratch_ / "outside.png", DrawSubject(Subject::kSquares, 40));
  Click("Search with a File");
  AnswerFileDialog(scratch_ / "outside.png");
  expect_results("squares");

  DropFiles({photos_ / "discs/discs1.png", photos_ / "discs/discs2.png"}, Grid());
  expect_results("discs");
  EXPECT_THAT(NamesOf(Request().query), ElementsAre("discs1", "discs2"));
  DropFiles({scratch_ / "outside.png"}, The<ui::ExampleStrip>("Not relevant"));
  EXPECT_THAT(NamesOf(Request().irrelevant), ElementsAre("outside"));

  QGuiApplication::clipboard()->setImage(DrawSubject(Subject::kStripes, 41));
  Press("Ctrl+V");
  expect_results("stripes");

  const SearchRequest before = Request();
  WriteFile(scratch_ / "broken.jpg", "<b>not a picture</b>");
  DropFiles({scratch_ / "broken.jpg"}, Grid());
  EXPECT_TRUE(Says("broken.jpg"));
  QGuiApplication::clipboard()->setText("words");
  Press("Ctrl+V");
  EXPECT_TRUE(Says("That is not a picture"));
  EXPECT_EQ(Request(), before);
}

TEST_F(WindowTest, AsksWithAPartByRectangleOrRegions) {
  QImage halves = DrawSubject(Subject::kDiscs, 50, {240, 90});
  QPainter(&halves).drawImage(QRect(0, 0, 120, 90), DrawSubject(Subject::kDiscs, 50));
  QPainter(&halves).drawImage(QRect(120, 0, 120, 90), DrawSubject(Subject::kStripes, 50));
  WritePng(photos_ / "both.png", halves);
  OpenOnSubjects();
  ClickTile(RowOf("both"));
  Press("P");
  auto& view = The<ui::PartPicker>("Picture");
  ASSERT_SOON(!view.Image().isNull());
  const auto at = [&](double x, double y) {
    return ui::FractionsTo(view.Box()).map(QPointF(x, y)).toPoint();
  };
  const auto in_window = [&](QPoint point) { return view.mapTo(window_.get(), point); };
  QTest::mousePress(window_->windowHandle(), Qt::LeftButton, {}, in_window(at(0.55, 0.1)));
  QTest::mouseMove(window_->windowHandle(), in_window(at(0.95, 0.9)));
  QTest::mouseRelease(window_->windowHandle(), Qt::LeftButton, {}, in_window(at(0.95, 0.9)));
  Click("Find Similar");
  Settle();
  ASSERT_TRUE(Request().query.at(0).area);
  EXPECT_NEAR(Request().query[0].area->x, 0.55, 0.01);
  EXPECT_NEAR(Request().query[0].area->height, 0.8, 0.01);
  EXPECT_THAT(FirstOf(Shown(), 3), Each(StartsWith("stripes")));

  ClickItem("Looking for", "Picture 1");
  Click("Regions");
  ASSERT_SOON((QTest::mouseClick(&view, Qt::LeftButton, {}, at(0.2, 0.5)), view.Chosen().IsPart()));
  QTest::mouseMove(window_->windowHandle(), in_window(at(0.75, 0.5)));
  const QImage hovered = view.grab().toImage();
  QTest::mouseMove(window_->windowHandle(), in_window({5, -15}));
  EXPECT_NE(view.grab().toImage(), hovered) << "The tint must leave with the pointer.";
  Press("S");
  Settle();
  EXPECT_FALSE(Request().query.at(0).area);
  EXPECT_EQ(Request().query[0].regions.size(), 1);
  EXPECT_THAT(FirstOf(Shown(), 3), Each(StartsWith("discs")));
}

TEST_F(WindowTest, WordsJoinOrNarrowTheOpenSearchOrStartAnother) {
  OpenOnSubjects();
  FindSimilarTo("discs1");
  const auto enter = [&](const QString& text, const QString& key) {
    Press("Ctrl+F");
    Type(text);
    Press(key);
    Settle();
    return ui::WordsOf(Request());
  };
  EXPECT_EQ(enter("-cat", "Return"), "-cat");
  EXPECT_EQ(enter("beach -cat", "Shift+Return"), "beach -cat");
  EXPECT_EQ(enter("beach without people", "Return"), "beach -people");
  EXPECT_EQ(Request().query.size(), 3) << "The picture is still asked with.";
  ClickItem("Looking for", "not “people”");
  EXPECT_EQ(enter("forest", "Return"), "forest");
  EXPECT_EQ(Request().query.size(), 1);
}

TEST_F(WindowTest, LimitsResultsByFolderAndDate) {
  OpenOnSubjects();
  FindSimilarTo("discs1");
  Click("Limit by folder");
  Choose({"photos", "stripes"});
  Settle();
  EXPECT_THAT(Shown(), testing::AllOf(testing::SizeIs(kPerSubject), Each(StartsWith("stripes"))));

  Click("Limit by date");
  Choose({"Between"});
  Type("2012-06-15");
  Press("Tab");
  Type("2013-13");
  EXPECT_FALSE(The<QPushButton>("Limit").isEnabled());
  Press("Backspace, Backspace, Backspace, Return");
  Settle();
  EXPECT_EQ(The<QAbstractButton>("Limit by date").text().toStdString(),
            "15 Jun 2012 – 31 Dec 2013");
  EXPECT_THAT(Shown(), testing::UnorderedElementsAre("stripes2", "stripes3"));

  Click("Limit by date");
  Choose({"Past month"});
  Settle();
  EXPECT_THAT(Shown(), IsEmpty());
  EXPECT_THAT(Grid().List().EmptyText().toStdString(), testing::HasSubstr("limits"));
}

TEST_F(WindowTest, FoldsCopiesIntoStacksThatOpenOnAClick) {
  for (const char* name : {"copy1.png", "copy2.png"}) {
    WritePng(photos_ / name, DrawSubject(Subject::kDiscs, 2));
  }
  OpenOnSubjects();
  FindSimilarTo("discs1");
  ASSERT_EQ(Shown().size(), kSubjectPictures - 1);
  int stack = 0;
  while (stack < kSubjectPictures - 2 && Grid().List().At(stack).stack_size != 3) ++stack;
  ClickTile(stack, TilePart::kStack);
  const Names open = Shown();
  EXPECT_THAT(Names(open.begin() + stack, open.begin() + stack + 3),
              testing::UnorderedElementsAre("copy1", "copy2", "discs2"));
  ClickTile(stack + 1);
  Press("O");
  EXPECT_EQ(Shown().size(), kSubjectPictures - 1);
  Press("Y");
  EXPECT_THAT(NamesOf(Request().relevant),
              testing::UnorderedElementsAre("copy1", "copy2", "discs2"));
  ClickTile(stack);
  Press("U");
  EXPECT_THAT(Request().relevant, IsEmpty());
  Order("Stack Copies and Bursts");
  Settle();
  EXPECT_EQ(Shown().size(), kSubjectPictures + 1);
}

TEST_F(WindowTest, SaysWhyASinglePictureHasNoResults) {
  WritePng(photos_ / "only.png", DrawSubject(Subject::kDiscs, 1, {1, 1}));
  Open({photos_});
  Settle();
  FindSimilarTo("only");
  EXPECT_THAT(Grid().List().EmptyText().toStdString(), StartsWith("No other pictures"));
  Press("Y, N, R, W, O, V, End, Return");
  EXPECT_THAT(Request().relevant, IsEmpty());
}

TEST_F(WindowTest, RefineTakesInAPictureThatArrivedAfterTheLastMark) {
  OpenOnSubjects();
  FindSimilarTo("discs1");
  bool anticipated = false;
  const QObject scope;
  QObject::connect(&backend_->ranker, &ui::Ranker::Anticipated, &scope,
                   [&] { anticipated = true; });
  Press("Y");
  ASSERT_SOON(anticipated);
  WritePng(photos_ / "new.png", DrawSubject(Subject::kDiscs, 90));
  Press("F5");
  Settle();
  Press("R");
  Settle();
  EXPECT_THAT(Shown(), Contains("new"));
}

TEST_F(WindowTest, ASlowSearchDoesNotShowTheResultsOfTheLastOne) {
  OpenOnSubjects();
  FindSimilarTo("discs1");
  std::promise<void> held;
  std::promise<void> go_on;
  backend_->ranker.Work().Post([&held, until = go_on.get_future().share()](ui::WorkerContext&) {
    held.set_value();
    until.wait();
  });
  held.get_future().wait();
  Press("Ctrl+1");
  ClickTile(RowOf("stripes1"), TilePart::kFindSimilar);
  ASSERT_SOON(Shown().empty() && Says("Searching…"));
  go_on.set_value();
  Settle();
  EXPECT_THAT(FirstOf(Shown(), 3),
              ElementsAre(StartsWith("stripes"), StartsWith("stripes"), StartsWith("stripes")));
}

}  // namespace akin::test
