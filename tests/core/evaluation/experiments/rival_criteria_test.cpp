#include "core/evaluation/experiments/rival_criteria.h"

#include <gtest/gtest.h>

#include <cmath>
#include <numbers>

#include "tests/support/random_rows.h"

namespace akin {
namespace {

TEST(Compactness, AgreesWithAnExampleWorkedOnPaper) {
  // A right triangle with sides 3, 4 and 5 around (1, 4/3), and a lone point.
  const Matrix rows{{0, 0}, {3, 0}, {0, 4}, {9, 9}};
  const Compactness compactness = MeasureCompactness(rows, std::vector{0, 0, 0, 1});
  EXPECT_NEAR(compactness.scatter, (9 + 16 + 25) / 3.0, 1e-4);
  EXPECT_NEAR(compactness.extent, 4 + std::sqrt(2 / 3.0) + std::hypot(1, 8 / 3.0), 1e-4);
  EXPECT_NEAR(compactness.covariance, 0.75 * (2 + 32 / 9.0), 1e-4);
}

TEST(ClassSeparability, IsFishersRatioUnderAnyLinearMap) {
  // Means of -3 and 3, each with a variance of 1; the second coordinate tells nothing.
  const Matrix rows{{-4, 1}, {4, 1}, {-2, 1}, {2, 1}, {-4, -1}, {4, -1}, {-2, -1}, {2, -1}};
  const std::vector classes = test::ClassesInTurn(8, 2);
  EXPECT_NEAR(ClassSeparability(rows, classes), 9, 0.02);
  EXPECT_NEAR(ClassSeparability(rows * Matrix{{2, 1}, {-1, 3}}, classes), 9, 0.02);
}

TEST(MarginalDiversity, CountsEachCoordinateAloneAndAgain) {
  // The first two coordinates are the class, the next two give it only together, the last is fixed.
  const Matrix rows{{0, 0, 0, 0, 7}, {1, 5, 0, 1, 7}, {0, 0, 1, 1, 7}, {1, 5, 1, 0, 7}};
  EXPECT_NEAR(MarginalDiversity(rows, test::ClassesInTurn(4, 2)), 2 * std::numbers::ln2, 1e-5);
}

TEST(PerformanceValue, SumsProductsOfRankWeights) {
  const RowVector precisions{{0.4F, 0.3F, 0.2F, 0.1F}};
  const RowVector scores{{7, 9, -2, 0}};
  EXPECT_EQ(PerformanceValue(scores, precisions), 4 * 3 + 3 * 4 + 2 * 1 + 1 * 2);
  EXPECT_NEAR(RankCorrelation(scores, precisions), 1 - 6.0 * 4 / (4 * 15), 1e-9);
  EXPECT_NEAR(RankCorrelation(-precisions, precisions), -1, 1e-9);
}

}  // namespace
}  // namespace akin
