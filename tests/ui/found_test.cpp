#include "tests/support/pictures.h"
#include "tests/ui/window_test.h"
#include "ui/bars/tray.h"

namespace akin::test {

using testing::ElementsAre;

TEST_F(WindowTest, FoundGathersMarksAndLikelyMatchesAndStandsStillWhileMarking) {
  OpenOnSubjects();
  EXPECT_FALSE(Only<ui::Tray>().isVisible());
  FindSimilarTo("discs1");
  EXPECT_TRUE(Only<ui::Tray>().isVisible());
  ClickTile(RowOf("discs5"), TilePart::kRelevant);
  ClickTile(RowOf("stripes1"), TilePart::kIrrelevant);
  Press("R");
  Settle();
  Names expected = {"discs1", "discs5"};
  const Names results = Shown();
  const auto likely = static_cast<std::ptrdiff_t>(backend_->ranker.Result().likely_matches);
  ASSERT_GE(likely, 2);
  expected.insert(expected.end(), results.begin(), results.begin() + likely);

  Click("Found");
  EXPECT_EQ(Shown(), expected);
  ClickTile(2);
  Press("N, Y");
  EXPECT_EQ(Shown(), expected);
  Press("R");
  Settle();
  EXPECT_EQ(Grid().accessibleName(), "Found");
  EXPECT_EQ(Grid().List().OrderedRows(), 3);
  EXPECT_EQ(Shown()[2], expected[3]);
  EXPECT_THAT(Shown(), testing::Not(testing::Contains(expected[2])));
  Press("Ctrl+1");
  EXPECT_FALSE(Only<ui::Tray>().isVisible());
}

TEST_F(WindowTest, AnAlbumKeepsTheOrderThatTheUserSets) {
  OpenOnSubjects();
  FindSimilarTo("discs1");
  for (const char* name : {"discs2", "discs3", "discs4"})
    ClickTile(RowOf(name), TilePart::kRelevant);
  Press("R, Ctrl+S");
  Type("Discs");
  Press("Return");
  Settle();
  Press("Ctrl+3");
  const auto album = [&] {
    Names names = Shown();
    names.resize(Grid().List().OrderedRows());
    return names;
  };
  ClickTile(RowOf("discs4"));
  Press("Alt+Left, Alt+Left");
  EXPECT_THAT(album(), ElementsAre("discs1", "discs4", "discs2", "discs3"));
  EXPECT_FALSE(Says("Marks are waiting"));
  Press("Ctrl+Z");
  EXPECT_THAT(album(), ElementsAre("discs1", "discs2", "discs4", "discs3"));
  Press("Home, Alt+Right");
  Settle();
  EXPECT_THAT(album(), ElementsAre("discs2", "discs1", "discs4", "discs3"));

  FindSimilarTo("stripes1");
  Open();
  Settle();
  ClickItem("Albums", "Discs");
  Settle();
  EXPECT_THAT(album(), ElementsAre("discs2", "discs1", "discs4", "discs3"));
  Press("Ctrl+E");
  Click("A table");
  Click("Export");
  AnswerFileDialog(scratch_ / "album.csv");
  Settle();
  EXPECT_THAT(ReadFile(scratch_ / "album.csv"),
              testing::ContainsRegex("discs2.*discs1.*discs4.*discs3"));
}

TEST_F(WindowTest, SortsTheLikelyMatchesByDateAndLeavesTheRest) {
  OpenOnSubjects();
  ClickTile(RowOf("discs1"));
  ClickTile(RowOf("discs2"), TilePart::kPicture, Qt::ControlModifier);
  Press("S");
  Settle();
  Names expected = Shown();
  const auto likely = static_cast<std::ptrdiff_t>(backend_->ranker.Result().likely_matches);
  ASSERT_GE(likely, 3);
  // The last digit gives the year, and within a year the subjects follow the alphabet.
  std::ranges::sort(expected.begin(), expected.begin() + likely, std::greater(),
                    [](const std::string& name) { return name.back() + name; });
  ASSERT_NE(Shown(), expected);
  Order("Likely Matches by Date");
  EXPECT_EQ(Shown(), expected);
}

}  // namespace akin::test
