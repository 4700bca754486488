#include "core/models/pooling.h"

#include <gtest/gtest.h>

#include <random>

#include "core/models/learned_values.h"
#include "core/models/network.h"
#include "tests/support/random_rows.h"

namespace akin {
namespace {

constexpr int kGrid = dinov2::kGridSide;

// Cuts every pixel into kGrid x kGrid parts, each of which lies in one patch.
Matrix PoolPartByPart(const Matrix& tokens, const cv::Mat1b& map, int region_count) {
  Matrix sums = Matrix::Zero(region_count, kLearnedRegionSize);
  for (int y = 0; y < map.rows * kGrid; ++y) {
    for (int x = 0; x < map.cols * kGrid; ++x) {
      const int patch = y / map.rows * kGrid + x / map.cols;
      sums.row(map(y / kGrid, x / kGrid)) += tokens.row(1 + patch).head(kLearnedRegionSize);
    }
  }
  return sums.rowwise().normalized();
}

TEST(PoolTokens, WeighsPatchesByTheAreaThatTheyShareWithARegion) {
  const Matrix tokens = test::NormalRows(dinov2::kTokenCount, dinov2::kTokenSize, 1);
  std::mt19937 random(2);
  for (const cv::Size size : {cv::Size(1, 1), cv::Size(19, 1), cv::Size(3, 17)}) {
    const int count = std::min(size.area(), 3);
    cv::Mat1b map(size);
    for (int i = 0; i < size.area(); ++i) map(i) = i < count ? i : random() % count;
    const std::vector<float> values = PoolTokens(tokens, map, count);
    Matrix expected = PoolPartByPart(tokens, map, count);
    ASSERT_EQ(LearnedRegions(values).size(), Values(expected).size());
    EXPECT_LT((AsRow(LearnedRegions(values)) - AsRow(Values(expected))).norm(), 1e-4) << size.width;
  }
}

TEST(PoolTokens, JoinsTheClassTokenAndThePatchesTwoToOne) {
  Matrix tokens = Matrix::Zero(dinov2::kTokenCount, dinov2::kTokenSize);
  tokens(0, 5) = 30;
  tokens(8, 200) = 0.1F;
  const std::vector<float> values = PoolTokens(tokens, cv::Mat1b::zeros(2, 2), 1);
  EXPECT_FLOAT_EQ(LearnedWhole(LearnedFamily(), values)[5], 2 / std::sqrt(5.0F));
  EXPECT_FLOAT_EQ(LearnedWhole(LearnedFamily(), values)[200], 1 / std::sqrt(5.0F));
  EXPECT_EQ(AsRow(LearnedRegions(values)).norm(), 0);
}

TEST(LearnedValues, PartsOfMissingValuesAreEmpty) {
  EXPECT_TRUE(LearnedWhole(LearnedFamily(), {}).empty());
  EXPECT_TRUE(LearnedRegions({}).empty());
}

}  // namespace
}  // namespace akin
