#include <QListView>

#include "tests/ui/window_test.h"
#include "ui/views/explore_view.h"

namespace akin::test {

TEST_F(WindowTest, ExploreShowsWhatRecursAndAClickFindsMoreOfIt) {
  for (int n = 20; n < 80; ++n) {  // A codebook of a few pictures has hardly any codewords.
    WritePng(photos_ / ("discs" + std::to_string(n) + ".png"), DrawSubject(Subject::kDiscs, n));
    WritePng(photos_ / ("squares" + std::to_string(n) + ".png"), DrawSubject(Subject::kSquares, n));
  }
  OpenOnSubjects();
  Click("Explore");
  ClickItem("Things that recur", "Thing 1");
  Settle();
  const Names examples = NamesOf(Request().query);
  ASSERT_EQ(examples.size(), 4);
  const std::string subject = examples[0].substr(0, examples[0].find_first_of("0123456789"));
  EXPECT_THAT(examples, testing::Each(testing::StartsWith(subject)));
  EXPECT_TRUE(std::ranges::all_of(Request().query, &Example::IsPart));
  EXPECT_THAT(Shown()[0], testing::StartsWith(subject));

  Press("Ctrl+4");
  ASSERT_SOON(!Only<ui::ExploreView>().Loading());
  ASSERT_GT(The<QListView>("Things that recur").model()->rowCount(), 1);
  Press("Right, Return");
  Settle();
  EXPECT_NE(NamesOf(Request().query), examples);
}

}  // namespace akin::test
