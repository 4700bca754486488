#include <QComboBox>
#include <QSlider>

#include "tests/support/pictures.h"
#include "tests/ui/window_test.h"
#include "ui/panels/axis_list.h"
#include "ui/panels/bar.h"
#include "ui/panels/family_text.h"

namespace akin::test {
namespace {

std::map<QString, QString> SharesIn(const QWidget& window) {
  std::map<QString, QString> shares;
  for (const ui::Bar* bar : window.findChildren<ui::Bar*>()) {
    if (bar->isVisible() && bar->accessibleName().startsWith("Share of ")) {
      shares[bar->accessibleName().mid(9)] = bar->Figure();
    }
  }
  return shares;
}

}  // namespace

TEST_F(WindowTest, SlidersAndMarksChangeTheRankingAndThePanel) {
  OpenOnSubjects();
  FindSimilarTo("discs1");
  const Names automatic = Shown();
  const auto automatic_shares = SharesIn(*window_);
  EXPECT_THAT(automatic_shares,
              testing::ElementsAre(testing::Key("Colour"), testing::Key("Composition"),
                                   testing::Key("Light"), testing::Key("Subject"),
                                   testing::Key("Texture")));
  EXPECT_NE(automatic_shares.at("Colour"), "0%");
  EXPECT_TRUE(Says("So far this search goes mostly by")) << Words();

  QTest::keyClick(&The<QSlider>("Weight of Colour"), Qt::Key_Home);
  Settle();
  EXPECT_EQ(SharesIn(*window_).at("Colour"), "0%");
  EXPECT_NE(Shown(), automatic);
  EXPECT_EQ(The<QComboBox>("Weights").currentText(), "My own weights");
  EXPECT_TRUE(Says("Your own weights"));

  Click("Colour");
  EXPECT_EQ(The<QSlider>("Weight of Hues").value(), 0);
  QTest::keyClick(&The<QSlider>("Weight of Hues"), Qt::Key_End);
  Settle();
  EXPECT_NE(SharesIn(*window_).at("Hues"), "0%");
  EXPECT_EQ(SharesIn(*window_).at("Colour"), SharesIn(*window_).at("Hues"));
  Click("Colour");

  The("Same composition").setFocus();
  Press("Tab, Tab");
  EXPECT_EQ(QApplication::focusWidget()->accessibleName(), "Weight of Subject");

  Click("Reset");
  Settle();
  EXPECT_EQ(Shown(), automatic);
  EXPECT_EQ(SharesIn(*window_), automatic_shares);

  Pick("Weights", 1);
  for (const FamilyRating& rating : backend_->ranker.CurrentRecommendation().families) {
    const auto& shares = backend_->ranker.Result().weights;
    EXPECT_TRUE(rating.recommended ||
                std::ranges::count(shares, rating.family, &FamilyShare::family) == 0);
  }
  Click("Reset");
  Settle();

  ClickTile(0);
  Press("Y, Y, Y, End, N, R");
  Settle();
  EXPECT_NE(SharesIn(*window_), automatic_shares);
  EXPECT_TRUE(Says("your 4 marks")) << Words();
  Press("Y, Y, End, N, Left, N, Left, Left, N, R");
  Settle();
  ASSERT_FALSE(backend_->ranker.Result().axes.empty());
  EXPECT_TRUE(Says("Matches are told apart by")) << Words();
}

TEST_F(WindowTest, OneClickAsksForTheSameColoursInThisSearchAlone) {
  OpenOnSubjects();
  FindSimilarTo("discs1");
  Click("Same colours");
  Settle();
  EXPECT_EQ(SharesIn(*window_).at("Colour"), "100%");
  EXPECT_TRUE(Says("goes by colour alone") && Grid().hasFocus());
  FindSimilarTo("stripes1");
  EXPECT_EQ(Request().weighting, Weighting());
  Choose({"Search", "Find the Same Composition"});
  Settle();
  EXPECT_EQ(SharesIn(*window_).at("Composition"), "100%");
}

TEST_F(WindowTest, ExplainsAResult) {
  OpenOnSubjects();
  ClickTile(RowOf("discs1"));
  ClickTile(RowOf("stripes1"), TilePart::kPicture, Qt::ControlModifier);
  Press("S");
  Settle();
  ClickTile(RowOf("stripes4"));
  Press("W");
  ASSERT_SOON(Says("What spoke for it") && Says("stripes1.png"));
  ClickTile(RowOf("discs4"));
  ASSERT_SOON(Says("discs1.png"));
  ClickItem("Looking for", "Picture 1");
  EXPECT_TRUE(Says("Select a result")) << "An example is no result.";
}

TEST_F(WindowTest, ShowsTheAxesOfAPublishedMethodWithExampleRegions) {
  OpenOnSubjects();
  FindSimilarTo("discs1");
  Press("Y, Y, End, N, R");
  ClickTab("Expert");
  Pick("Method", 2);
  EXPECT_EQ(Request().method, Method::kParallelAxes);
  EXPECT_TRUE(Says("and 0 combined") && Says("Method changed"));
  auto& axes = The<ui::AxisList>("Selected axes");
  ASSERT_GT(axes.model()->rowCount(), 0);
  const int codeword = backend_->ranker.Result().axes[0].terms.at(0).codeword.value();
  EXPECT_THAT(axes.model()->index(0, 0).data().toString().toStdString(),
              testing::HasSubstr("Codeword " + std::to_string(codeword)));
  ASSERT_SOON(!axes.ExampleRegions(codeword).empty());
}

TEST_F(WindowTest, ShowsTheTermsOfCombinedAxesWithTheirSigns) {
  OpenOnSubjects();
  FindSimilarTo("discs1");
  Press("Y, N, Y, N, Y, N, Y, N, Y, End, Y, R");
  ClickTab("Expert");
  Pick("Method", 1);
  const QAbstractItemModel& axes = *The<ui::AxisList>("Selected axes").model();
  const auto combined =
      axes.match(axes.index(0, 0), Qt::DisplayRole, "Combined", 1, Qt::MatchContains);
  ASSERT_FALSE(combined.isEmpty());
  EXPECT_THAT(combined[0].data().toString().toStdString(),
              testing::ContainsRegex("\n(\\+|−)[01]\\.[0-9]{2} Codeword"));
}

TEST_F(WindowTest, RatesFeaturesByLabelsOrNamesTheirFault) {
  OpenOnSubjects();
  FindSimilarTo("discs1");
  int rankings = 0;
  const QObject scope;
  QObject::connect(&backend_->ranker, &ui::Ranker::Ranked, &scope, [&] { ++rankings; });
  const std::string unlabelled = backend_->ranker.CurrentRecommendation().basis;
  const auto rate_by = [&](const QString& source) {
    Click("Rate Features By");
    Choose({source});
  };
  rate_by("My Folders");
  ASSERT_SOON(backend_->ranker.CurrentRecommendation().basis != unlabelled);
  EXPECT_TRUE(Says(backend_->ranker.CurrentRecommendation().basis));
  ASSERT_SOON(rankings > 0) << "The results must follow the new rating.";

  WriteFile(scratch_ / "labels.csv", "photos/discs/discs1.png,a\nmissing.png,b\n");
  rate_by("A Table of Labels");
  AnswerFileDialog(scratch_ / "labels.csv");
  ASSERT_SOON(Says("missing.png"));
}

}  // namespace akin::test
