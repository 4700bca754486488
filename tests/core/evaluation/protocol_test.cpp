#include "core/evaluation/protocol.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <atomic>

namespace akin {
namespace {

// 200 items whose classes alternate.
std::vector<int> AlternatingClasses() {
  std::vector<int> classes(200);
  for (std::size_t i = 0; i < classes.size(); ++i) classes[i] = static_cast<int>(i % 2);
  return classes;
}

RankedItems InOrder(const MarkedItems& marks, std::size_t count) {
  RankedItems ranked{.cut_off = 9};
  for (std::size_t item = 0; item < 200 && ranked.items.size() < count; ++item) {
    if (item != marks.query && std::ranges::count(marks.relevant, item) == 0 &&
        std::ranges::count(marks.irrelevant, item) == 0) {
      ranked.items.push_back(item);
    }
  }
  return ranked;
}

TEST(Protocol, MatchesFiguresWorkedOutOnPaper) {
  const auto outcome = RunProtocol(AlternatingClasses(), InOrder, {.queries = 1, .rounds = 2});
  ASSERT_EQ(outcome.rounds.size(), 3U);
  // Query 0, then items 1 to 19, of which 9 are even.
  EXPECT_DOUBLE_EQ(outcome.rounds[0].p20, 10.0 / 20);
  EXPECT_DOUBLE_EQ(outcome.rounds[0].cut_off_f1, 2.0 * 5 / (10 + 100));
  EXPECT_DOUBLE_EQ(outcome.rounds[0].best_f1, 2.0 * 100 / (199 + 100));
  // The query and 10 marked on top, then items 21 to 29, of which 4 are even.
  EXPECT_DOUBLE_EQ(outcome.rounds[2].p20, 15.0 / 20);
  EXPECT_DOUBLE_EQ(outcome.rounds[2].p50, 30.0 / 50);
  EXPECT_DOUBLE_EQ(outcome.rounds[2].fresh20, 0.5);
  double average_precision = 0;
  for (int k = 1; k <= 100; ++k) average_precision += k / (2.0 * k - 1) / 100;
  EXPECT_NEAR(outcome.rounds[0].average_precision, average_precision, 1e-12);
}

TEST(Protocol, MarksTheGivenShareWrongly) {
  std::atomic<int> wrong = 0;
  const auto counting = [&](const MarkedItems& marks, std::size_t count) {
    for (const std::size_t item : marks.relevant) wrong += item % 2 != marks.query % 2 ? 1 : 0;
    for (const std::size_t item : marks.irrelevant) wrong += item % 2 == marks.query % 2 ? 1 : 0;
    return InOrder(marks, count);
  };
  RunProtocol(AlternatingClasses(), counting, {.rounds = 1, .marks = 50, .wrong_marks = 0.1});
  EXPECT_NEAR(wrong, 200 * 50 * 0.1, 100);
}

TEST(Protocol, WithoutFeedbackHidesTheMarksFromTheRanker) {
  const auto strict = [](const MarkedItems& marks, std::size_t count) {
    EXPECT_TRUE(marks.relevant.empty() && marks.irrelevant.empty());
    return InOrder(marks, count);
  };
  const std::vector<int> classes = AlternatingClasses();
  EXPECT_EQ(RunWithoutFeedback(classes, strict, {.queries = 5}).last_p20,
            RunProtocol(classes, InOrder, {.queries = 5}).last_p20);
}

TEST(Protocol, CountsOnlyQueriesThatEndLower) {
  EXPECT_DOUBLE_EQ(ShareWorse({.last_p20 = {0.5, 0.6, 0.7, 1}}, {.last_p20 = {0.6, 0.6, 0.6, 1}}),
                   0.25);
}

}  // namespace
}  // namespace akin
