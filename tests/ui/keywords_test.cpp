#include "core/store/keywords/keywords.h"

#include <QAbstractButton>
#include <QAbstractItemView>
#include <QCompleter>

#include "tests/support/exiftool.h"
#include "tests/support/test_model.h"
#include "tests/ui/window_test.h"

namespace akin::test {

using testing::ElementsAre;

class KeywordWindow : public WindowTest {
 protected:
  Names Passing(const std::string& where) const {
    const Collection store(file_);
    Names names;
    for (const auto& picture : LoadPictures(store, PicturesPassing(store, {.where = where}))) {
      names.push_back(picture->path.stem());
    }
    std::ranges::sort(names);
    return names;
  }
  bool Counts(const std::string& keyword, std::size_t pictures) const {
    const auto& counts = backend_->tags.Current().keywords;
    return counts.contains(keyword) && counts.at(keyword).pictures == pictures;
  }
  void Answer(const QString& keys, const QString& text, const QString& verb) {
    Press(keys);
    The<QLineEdit>("Keyword").setText(text);
    Click(verb);
  }
};

TEST_F(KeywordWindow, KeysSetKeywordsAndStarsWhichUndoTakesBackInOrder) {
  OpenOnSubjects();
  ClickTile(RowOf("discs1"));
  Press("Shift+Right, 4");
  Answer("K", "Shapes|Round, <b>red</b>", "Add");
  ASSERT_SOON(Counts("Shapes", 2));
  EXPECT_EQ(Passing("rating:4 keyword:round keyword:<b>red</b>").size(), 2);
  EXPECT_THAT(TileText(RowOf("discs1")), testing::HasSubstr("4 stars"));
  EXPECT_THAT(TileText(RowOf("discs5")), testing::Not(testing::HasSubstr("stars")));
  Press("I");
  ASSERT_SOON(Says("Shapes › Round"));

  Press("S");
  Settle();
  Press("Home, Y");
  ASSERT_EQ(Request().relevant.size(), 1);
  Press("Ctrl+Z");
  EXPECT_TRUE(Request().relevant.empty());
  EXPECT_EQ(Passing("keyword:round").size(), 2);
  Press("Ctrl+Z");
  ASSERT_SOON(Passing("keyword:*").empty());
  EXPECT_EQ(Passing("rating:4").size(), 2);
  Press("Ctrl+Y");
  ASSERT_SOON(Passing("keyword:round").size() == 2);

  const fs::path sidecar = photos_ / "discs/discs1.png.xmp";
  EXPECT_FALSE(exists(sidecar));
  Choose({"Keywords", "Write Sidecars Automatically"});
  ASSERT_SOON(exists(sidecar));
  EXPECT_EQ(ExifTool(sidecar, {"-s3", "-Rating"}), "4\n");
}

TEST_F(KeywordWindow, FiltersCompleteAndBecomeChips) {
  OpenOnSubjects();
  ClickTile(RowOf("discs1"));
  Answer("K", "Küste", "Add");
  ASSERT_SOON(Counts("Küste", 1));
  ClickItem("Keywords", "Küste");
  ASSERT_SOON(Shown() == Names{"discs1"});
  const QWidget& chip = The("Remove the filter keyword:Küste");
  Press("Ctrl+5");
  EXPECT_FALSE(chip.isVisible()) << "It does not apply to Duplicates.";
  Press("Ctrl+1");
  Click("Remove the filter keyword:Küste");
  ASSERT_SOON(std::ssize(Shown()) == kSubjectPictures);

  Press("Ctrl+F");
  Type("rating:many ");
  ASSERT_SOON(Says("rating:many needs a number"));
  Press("Esc, Ctrl+F");
  Type("-keyword:kus");
  QAbstractItemView* offers = Only<ui::FilterCompleter>().popup();
  ASSERT_SOON(offers->isVisible() && offers->model()->index(0, 0).data() == "-keyword:Küste");
  QTest::keyClick(offers, Qt::Key_Down);
  QTest::keyClick(offers, Qt::Key_Return);
  ASSERT_SOON(std::ssize(Shown()) == kSubjectPictures - 1);
  EXPECT_EQ(The<QLineEdit>("Search").text(), "");

  FindSimilarTo("discs2");
  Press("Ctrl+F");
  Type("keyword:kuste ");
  ASSERT_SOON(Shown() == Names{"discs1"});
  Click("Remove the filter keyword:kuste");
  ASSERT_SOON(Shown().size() > 1);
}

TEST_F(KeywordWindow, WithoutAModelEnterShowsThePicturesThatHaveTheWords) {
  const ScratchDataFolder no_models;
  OpenOnSubjects();
  FindSimilarTo("discs1");
  Press("Ctrl+F");
  Type("stripes3");
  Press("Return");
  ASSERT_SOON(Shown() == Names{"stripes3"} && Grid().hasFocus());
  EXPECT_EQ(The<QLineEdit>("Search").text(), "stripes3");
  EXPECT_THAT(NamesOf(Request().query), ElementsAre("discs1"));
  Close();
}

TEST_F(KeywordWindow, AKeywordGoesToAllThatIsFoundButNotToWhatIsCrossedOut) {
  OpenOnSubjects();
  FindSimilarTo("discs1");
  Press("Y, R");
  Settle();
  Press("Ctrl+3");
  Names expected = Shown();
  ASSERT_GE(expected.size(), 3);
  ClickTile(2, TilePart::kIrrelevant);
  expected.erase(expected.begin() + 2);
  Answer("K", "round", "Add");
  ASSERT_SOON(Counts("round", expected.size()));
  EXPECT_THAT(Passing("keyword:round"), testing::UnorderedElementsAreArray(expected));
}

TEST_F(KeywordWindow, ASearchBecomesAKeywordWhoseSuggestionsWaitToBeAccepted) {
  OpenOnSubjects();
  FindSimilarTo("discs1");
  const std::string best = Shown()[0];
  Press("Y, R");
  Settle();
  Answer("Ctrl+T", "round", "Teach");
  ASSERT_SOON(Says("Teaching") && Counts("round", 2));
  Settle();
  const Names asked = Shown();
  const std::string wrong =
      *std::ranges::find_if(asked, [](const std::string& name) { return name[0] != 'd'; });
  ClickTile(RowOf(wrong));
  Press("Y");
  ASSERT_SOON(Counts("round", 3));
  Press("Ctrl+Z");
  ASSERT_SOON(Counts("round", 2));
  ClickTile(RowOf(wrong));
  Press("N");
  Click("Next Page");
  Settle();
  Click("Finish");
  Settle();
  ASSERT_SOON(Says("Suggested") && !Shown().empty() && Shown() == Passing("suggested:round"));
  EXPECT_THAT(Passing("rejected:round"), ElementsAre(wrong));
  EXPECT_THAT(Passing("keyword:round"), testing::UnorderedElementsAre("discs1", best));

  ClickTile(0);
  Press("I");
  Click("Accept");
  ASSERT_SOON(Counts("round", 3));
  Press("Ctrl+Z");
  Settle();
  ASSERT_SOON(Counts("round", 2) && !Shown().empty() && Shown() == Passing("suggested:round"));
  const std::string first = Shown()[0];
  ClickTile(0);
  Press("Y");
  ASSERT_SOON(Counts("round", 3));
  EXPECT_THAT(Passing("keyword:round"), testing::Contains(first));
}

TEST_F(KeywordWindow, ExportsResizedCopiesForOtherPeople) {
  OpenOnSubjects();
  ClickTile(RowOf("discs1"));
  Answer("K", "round", "Add");
  ASSERT_SOON(Counts("round", 1));
  create_directory(scratch_ / "out");
  Press("Ctrl+E");
  Click("For other people");
  Click("With the GPS position");
  Click("Export");
  AnswerFileDialog(scratch_ / "out");
  Settle();
  EXPECT_EQ(ExifTool(scratch_ / "out/discs1.jpg", {"-s3", "-Subject"}), "round\n");

  Press("Ctrl+E");
  EXPECT_TRUE(The<QAbstractButton>("For other people").isChecked());
  EXPECT_FALSE(The<QAbstractButton>("With the GPS position").isChecked());
  Press("Esc");
}

TEST_F(KeywordWindow, RefineSeesStarsThatWereGivenAfterTheLastMark) {
  OpenOnSubjects();
  FindSimilarTo("discs1");
  Press("Ctrl+F");
  Type("-rating:1 ");
  Press("Esc");
  Settle();
  bool anticipated = false;
  const QObject scope;
  QObject::connect(&backend_->ranker, &ui::Ranker::Anticipated, &scope,
                   [&] { anticipated = true; });
  ClickTile(RowOf("discs2"), TilePart::kRelevant);
  ASSERT_SOON(anticipated);
  ClickTile(RowOf("discs3"));
  Press("1");
  Settle();
  Press("R");
  Settle();
  EXPECT_THAT(Shown(), testing::AllOf(testing::SizeIs(kSubjectPictures - 3),
                                      testing::Not(testing::Contains("discs3"))));
}

TEST_F(KeywordWindow, AKeywordWithNothingToLearnFromIsNotTaught) {
  const ScratchDataFolder no_models;
  OpenOnSubjects();
  Answer("Ctrl+T", "round", "Teach");
  Settle();
  EXPECT_TRUE(Says("nothing to learn") && !Says("Teaching")) << Words();
  EXPECT_TRUE(CountKeywords(Collection(file_)).empty());
  Close();
}

}  // namespace akin::test
