#include <gmock/gmock.h>

#include <opencv2/core.hpp>

#include "core/base/parallel.h"
#include "core/models/level_products.h"
#include "core/models/linear.h"
#include "core/models/token_merging.h"

namespace akin {
namespace {

Matrix Noise(int rows, int columns, int seed) {
  Matrix values(rows, columns);
  cv::RNG(seed).fill(cv::Mat(rows, columns, CV_32F, values.data()), cv::RNG::NORMAL, 0, 1);
  return values;
}

Linear LayerOf(const WeightQuantisation& matrix, const std::vector<float>& bias) {
  const auto all = [](const auto& values) { return std::span(values.data(), values.size()); };
  return {{all(matrix.levels), all(matrix.steps), all(matrix.sums)}, bias};
}

TEST(Linear, IsCloseToTheFloatProductThoughOneChannelIsHuge) {
  Matrix weights = Noise(400, 128, 1);
  Matrix input = Noise(7, 128, 2);
  input.col(5) *= 30;
  input.row(3) *= 1000;
  const std::vector<float> bias(400, 2);
  const WeightQuantisation matrix(weights);
  const Linear layer = LayerOf(matrix, bias);
  const Matrix exact = (input * weights.transpose()).array() + 2;
  const Matrix output = layer(input);
  for (int i = 0; i < 7; ++i) {
    EXPECT_LT((output - exact).row(i).norm(), 0.02F * exact.row(i).norm());
  }
  EXPECT_LT((layer.weights.Row(399) - weights.row(399)).norm(), 0.02F * weights.row(399).norm());
  SetThreadCount(1);
  EXPECT_TRUE(layer(input) == output);
  SetThreadCount(0);
}

// The first row turns into a block of values that are all at the highest level.
TEST(Linear, DoesNotSaturateAtTheHighestLevels) {
  Matrix rows = Matrix::Zero(16, 2048);
  rows(0, 0) = 2;
  const std::vector<float> bias(16, 0);
  const WeightQuantisation matrix(rows);
  const Matrix output = LayerOf(matrix, bias)(rows);
  EXPECT_NEAR(output(0, 0), 4, 1e-3);
  EXPECT_NEAR(output(1, 1), 0, 1e-3);
}

// Rows that are parallel, or opposed, have the largest sums that their lengths allow.
TEST(LevelProducts, AreExactFromSmallLevelsToThoseThatOverflowSixteenBits) {
  for (int seed = 1; seed <= 200; ++seed) {
    cv::RNG random(seed);
    const int width = 64 * random.uniform(1, 5);
    const Matrix pattern = Noise(1, width, seed).array().sign();
    const auto levels = [&](int rows, int top) -> Rows<int> {
      const Matrix shared =
          Noise(rows, 1, random.uniform(1, 1000)).array().sign().matrix() * pattern;
      const Matrix own = (seed % 2) * Noise(rows, width, random.uniform(1, 1000));
      return ((shared + own) * random.uniform(1, top + 1)).cast<int>().cwiseMin(top).cwiseMax(-top);
    };
    const Rows<int> inputs = levels(random.uniform(1, 13), 127).array() + kInputZero;
    const Rows<std::int8_t> weights =
        levels(8 * random.uniform(1, 7), kTopWeight).cast<std::int8_t>();
    EXPECT_TRUE(
        LevelProducts(inputs.cast<std::uint8_t>(), {weights.data(), weights.rows(), width}) ==
        inputs * weights.cast<int>().transpose())
        << "seed " << seed;
  }
}

TEST(MergingTokens, TheMostAlikeBecomeTheirMeanAndTheClassTokenStaysAlone) {
  MergingTokens tokens(Matrix{{1, 0, 0}, {2, 0, 0}, {0, 1, 0}, {0, 0, 1}, {0, 3, 0}, {0, 5, 1}});
  tokens.Merge(1);
  EXPECT_THAT(tokens.owners, testing::ElementsAre(0, 1, 2, 3, 2, 4));
  tokens.Merge(1);
  EXPECT_THAT(tokens.sizes, testing::ElementsAre(1, 1, 3, 1));
  EXPECT_TRUE(tokens.Unmerged().row(5).isApprox(RowVector{{0, 3, 1 / 3.0F}}));
  tokens.Merge(100);
  EXPECT_EQ(tokens.sizes[0], 1);
  EXPECT_EQ(tokens.sizes.sum(), 6);
}

}  // namespace
}  // namespace akin
