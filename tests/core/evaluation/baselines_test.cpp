#include "core/evaluation/baselines.h"

#include <gtest/gtest.h>

#include "tests/support/random_rows.h"

namespace akin {
namespace {

RankedItems FixedPage(const MarkedItems& /*marks*/, std::size_t /*count*/) { return {{7, 8, 9}}; }

TEST(Baselines, SvmRanksAsOpenCvPredicts) {
  Matrix rows = test::ClusteredRows(200, 12, 4, 1, 3);
  NormaliseRows(rows);
  const MarkedItems marks{.query = 0, .relevant = {4, 8, 12}, .irrelevant = {1, 2, 3, 5, 6}};
  const std::vector<std::size_t> ranked = Svm(rows, FixedPage)(marks, 1000).items;
  ASSERT_EQ(ranked.size(), 191);

  const std::array marked = {4, 8, 12, 0, 1, 2, 3, 5, 6};
  cv::Mat1f values;
  TrainSvm(rows(marked, Eigen::all), 4)
      ->predict(cv::Mat1f(200, 12, rows.data()), values, cv::ml::StatModel::RAW_OUTPUT);
  for (std::size_t i = 1; i < ranked.size(); ++i) {
    EXPECT_GE(values(ranked[i - 1]), values(ranked[i]) - 1e-4F);
  }
  for (std::size_t i = 0; i < 10; ++i) EXPECT_EQ(ranked[i] % 4, 0);
}

TEST(Baselines, RocchioMovesAwayFromWhatIsIrrelevant) {
  Matrix rows(5, 3);
  rows << 1, 0, 0, 0, 1, 0, 0.8F, 0.6F, 0, 0.7F, 0, 0.7F, 0, 0, 1;
  const Ranker rocchio = Rocchio(rows, FixedPage);
  EXPECT_EQ(rocchio({.query = 0}, 3).items, FixedPage({}, 3).items);
  EXPECT_EQ(rocchio({.query = 0, .irrelevant = {1}}, 9).items, std::vector<std::size_t>({3, 2, 4}));
  EXPECT_EQ(rocchio({.query = 0, .relevant = {1}}, 1).items, std::vector<std::size_t>({2}));
}

}  // namespace
}  // namespace akin
