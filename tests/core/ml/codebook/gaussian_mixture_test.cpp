#include "core/ml/codebook/gaussian_mixture.h"

#include <gtest/gtest.h>

#include <cmath>
#include <numbers>

#include "core/base/parallel.h"
#include "tests/support/random_rows.h"

namespace akin {
namespace {

TEST(GaussianMixture, PosteriorsFollowBayesRuleAtAnyTemperature) {
  const GaussianMixture mixture(RowVector{{0.3F, 0.7F}}, Matrix{{100, 0}, {101, 2}},
                                Matrix{{1, 4}, {0.5F, 2}});
  const auto normal = [](double x, double mean, double variance) {
    return std::exp(-(x - mean) * (x - mean) / (2 * variance)) /
           std::sqrt(2 * std::numbers::pi * variance);
  };
  const double first = 0.3 * normal(100.5, 100, 1) * normal(1, 0, 4);
  const double second = 0.7 * normal(100.5, 101, 0.5) * normal(1, 2, 2);
  const Matrix point{{100.5F, 1}};
  EXPECT_NEAR(mixture.LogDensities(point)(0, 0), std::log(first), 1e-4);
  EXPECT_NEAR(mixture.Posteriors(point)(0, 0), first / (first + second), 1e-5);
  EXPECT_NEAR(mixture.Posteriors(point, 2)(0, 0), 1 / (1 + std::sqrt(second / first)), 1e-5);
}

TEST(GaussianMixture, RecoversAKnownMixture) {
  const Matrix means{{-8, 1}, {0, -6}, {9, 3}};
  const Matrix deviations{{1, 2}, {1.5F, 1}, {2, 1}};
  const RowVector weights{{0.5F, 0.25F, 0.25F}};
  Matrix rows = test::NormalRows(4000, 2, 1);
  for (int i = 0; i < rows.rows(); ++i) {
    rows.row(i) = rows.row(i).cwiseProduct(deviations.row(i % 4 % 3)) + means.row(i % 4 % 3);
  }
  const GaussianMixture mixture = FitMixture(rows, 3, {.iterations = 30});
  for (int truth = 0; truth < 3; ++truth) {
    Eigen::Index k = 0;
    mixture.Posteriors(means.row(truth)).row(0).maxCoeff(&k);
    EXPECT_NEAR(mixture.Weights()[k], weights[truth], 0.01);
    EXPECT_LT((mixture.Means().row(k) - means.row(truth)).norm(), 0.2);
    EXPECT_LT((mixture.Variances().row(k).cwiseSqrt() - deviations.row(truth)).norm(), 0.2);
  }
}

TEST(GaussianMixture, IsTheSameOnAnyNumberOfThreadsAndAfterSaving) {
  const Matrix rows = test::ClusteredRows(3000, 6, 5, 2, 2);
  SetThreadCount(1);
  NamedMatrices saved;
  FitMixture(rows, 12).Save("m", saved);
  SetThreadCount(3);
  const Matrix posteriors = FitMixture(rows, 12).Posteriors(rows);
  SetThreadCount(0);
  EXPECT_TRUE(GaussianMixture::Load("m", saved).Posteriors(rows) == posteriors);
}

TEST(GaussianMixture, StaysFiniteOnDegenerateRows) {
  for (const Matrix& rows : {Matrix(0, 3), Matrix{{1, 2, 3}}, Matrix{{1, 2, 3}, {1, 5, 3}},
                             Matrix(Matrix::Zero(50, 3)), Matrix(Matrix::Constant(50, 3, 0.1F))}) {
    const GaussianMixture mixture = FitMixture(rows, 8);
    ASSERT_EQ(mixture.Size(), 8);
    EXPECT_GT(mixture.Variances().minCoeff(), 0);
    EXPECT_NEAR(mixture.Posteriors(Matrix{{1e4F, -7, 0}}).sum(), 1, 1e-5);
  }
}

}  // namespace
}  // namespace akin
