#include "core/ml/feedback/boosting.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

#include "core/ml/feedback/feature_matching.h"
#include "tests/support/random_rows.h"

namespace akin {
namespace {

// Even rows are relevant, and lie `shift` from the odd ones.
MarkedValues ShiftedSets(Eigen::Index count, const RowVector& shift, unsigned seed) {
  MarkedValues marks{test::NormalRows(count, shift.size(), seed), -Vector::Ones(count),
                     Vector::Ones(count)};
  for (Eigen::Index i = 0; i < count; i += 2) {
    marks.values.row(i) += shift;
    marks.labels[i] = 1;
  }
  return marks;
}

float Accuracy(const Ensemble& ensemble, const MarkedValues& unseen) {
  return (ensemble.Score(unseen.values).array() * unseen.labels.array() > 0).cast<float>().mean();
}

TEST(Boosting, CombinesAxesAsInThePapersExample) {
  const RowVector axis = CombineAxes(RowVector{{-0.2421F, -0.1203F}});
  EXPECT_NEAR(axis[0], 0.7487, 1e-4);
  EXPECT_NEAR(axis[1], 0.6629, 1e-4);
}

TEST(FeatureMatching, AgreesWithTverskysContrastOverEveryPair) {
  const MarkedValues marks = ShiftedSets(37, RowVector::Ones(21), 1);
  const Matrix matches = BestMatches(marks.values, marks.labels);
  for (int axis = 0; axis < 21; ++axis) {
    for (int i = 0; i < 37; ++i) {
      float best = -1e9F;
      for (int j = (i + 1) % 2; j < 37; j += 2) {
        const float a = marks.values(i, axis);
        const float b = marks.values(j, axis);
        best = std::max(best, -std::max(a - b, 0.0F) - std::max(b - a, 0.0F));
      }
      ASSERT_NEAR(matches(i, axis), best, 1e-5);
    }
  }
}

TEST(Fknn, TheTableAgreesWithTheVoteOfEveryMark) {
  const Vector values{{0, 1, 3, 6, 9, 10}};
  const Vector labels{{-1, -1, -1, 1, 1, 1}};
  const Vector weights{{0.1F, 0.3F, 0.1F, 0.2F, 0.1F, 0.2F}};
  const FknnCurve curve(values, labels, weights);
  for (const float x : {1.0F, 2.2F, 4.5F, 7.1F, 9.0F}) {
    float relevant = 0;
    float all = 0;
    for (int j = 0; j < 6; ++j) {
      const float vote =
          weights[j] / (std::pow(x - values[j], 2) + std::pow(10 * FknnCurve::kBandwidth, 2));
      all += vote;
      relevant += labels[j] > 0 ? vote : 0;
    }
    const float p = relevant / all;
    const float e = FknnCurve::kSmoothing;
    EXPECT_NEAR(curve(x), std::log((p + e) / (1 - p + e)) / 2, 0.01);
  }
}

TEST(Fknn, NeverFalls) {
  const MarkedValues marks = ShiftedSets(12, RowVector::Zero(20), 2);
  for (const auto& axis : marks.values.colwise()) {
    const FknnCurve curve(axis, marks.labels, marks.weights);
    for (int i = -50; i < 50; ++i) ASSERT_LE(curve(0.1F * i), curve(0.1F * (i + 1)) + 1e-6);
  }
}

TEST(Boost, SelectsTheTellingAxisFirstAndTurnsIt) {
  const MarkedValues marks = ShiftedSets(40, -5 * RowVector::Unit(8, 3), 3);
  const Ensemble ensemble = Boost(marks, {.steps = 20, .combine = false});
  ASSERT_EQ(ensemble.steps.size(), 8);
  EXPECT_EQ(ensemble.steps[0].original, 3);
  EXPECT_EQ(ensemble.steps[0].coefficients[3], -1);
  EXPECT_GT(ensemble.steps[0].weight, 0.4);
}

TEST(Boost, ACombinedAxisFindsADiagonalBoundary) {
  const RowVector shift{{1, -1, 1, 1, -1, 1, 1, -1, 1, 1, 1, 1}};
  const MarkedValues marks = ShiftedSets(60, shift, 4);
  const MarkedValues unseen = ShiftedSets(1000, shift, 5);
  const Ensemble combined = Boost(marks, {.steps = 2});
  const Ensemble parallel = Boost(marks, {.steps = 2, .combine = false});
  ASSERT_TRUE(combined.steps[0].IsCombined());
  EXPECT_GT(combined.steps[0].coefficients.dot(shift.normalized()), 0.9);
  EXPECT_GT(Accuracy(combined, unseen), 0.92);  // The best possible is 0.958.
  EXPECT_LT(Accuracy(parallel, unseen), 0.8);
}

TEST(Boost, LearnsNothingFromOneSetOrConstantAxes) {
  MarkedValues marks = ShiftedSets(6, RowVector::Ones(3), 6);
  marks.values.setConstant(0.3F);
  EXPECT_TRUE(Boost(marks, {}).steps.empty());
  marks = ShiftedSets(6, RowVector::Ones(3), 6);
  marks.labels.setOnes();
  const Ensemble ensemble = Boost(marks, {});
  EXPECT_TRUE(ensemble.Score(marks.values).isZero());
}

TEST(Boost, StaysFiniteOnTinyContradictoryOrSeparableMarks) {
  for (unsigned seed = 0; seed < 60; ++seed) {
    MarkedValues marks = ShiftedSets(2 + seed % 5, RowVector::Constant(1 + seed % 4, seed), seed);
    if (seed % 3 == 0) marks.values.row(1) = marks.values.row(0);
    const Ensemble ensemble = Boost(marks, {.steps = 100});
    ASSERT_TRUE(ensemble.Score(marks.values).allFinite()) << seed;
    float total = 0;
    for (const BoostingStep& step : ensemble.steps) total += step.weight;
    ASSERT_NEAR(total, ensemble.steps.empty() ? 0 : 1, 1e-4) << seed;
  }
}

}  // namespace
}  // namespace akin
