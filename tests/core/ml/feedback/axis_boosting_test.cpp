#include "core/ml/feedback/axis_boosting.h"

#include <gtest/gtest.h>

#include <functional>

#include "tests/support/random_rows.h"

namespace akin {
namespace {

// Two learned axes, of which the first is believed in, and ten measures.
AxisSample SampleWhere(const std::function<bool(const RowVector&)>& is_relevant, unsigned seed) {
  AxisSample sample{.values = test::NormalRows(600, 12, seed),
                    .targets = Vector(600),
                    .weights = Vector::Ones(600),
                    .learned = {Vector{{1.5F, 0}}, Vector{{0.7F, 0.7F}}},
                    .log_priors = Vector::Zero(12)};
  for (Eigen::Index i = 0; i < 600; ++i) sample.targets[i] = is_relevant(sample.values.row(i));
  return sample;
}

// The share of the relevant rows among as many that score best.
float BreakEvenPrecision(const AxisModel& model, const AxisSample& sample) {
  const Vector scores = model.Score(sample.values);
  Vector sorted = scores;
  std::ranges::sort(sorted, std::greater());
  const float least = sorted[static_cast<Eigen::Index>(sample.targets.sum()) - 1];
  return (scores.array() >= least).select(sample.targets, 0).sum() / sample.targets.sum();
}

TEST(BoostAxes, FindsTheMeasureThatMustHoldBesideTheThing) {
  const auto dark_thing = [](const RowVector& row) { return row[0] > 0.7F && row[7] < -0.8F; };
  const AxisModel model = BoostAxes(SampleWhere(dark_thing, 1), {});
  ASSERT_FALSE(model.ensemble.steps.empty());
  EXPECT_LT(model.ensemble.steps[0].coefficients[7], -0.9);
  const AxisSample unseen = SampleWhere(dark_thing, 2);
  EXPECT_GT(BreakEvenPrecision(model, unseen), 0.7);
  EXPECT_LT(BreakEvenPrecision(BoostAxes(SampleWhere(dark_thing, 1), {.enabled = false}), unseen),
            0.4);
}

TEST(BoostAxes, TakesNoMeasureThatTheMarksDoNotAskFor) {
  for (unsigned seed = 0; seed < 10; ++seed) {
    const AxisModel model =
        BoostAxes(SampleWhere([](const RowVector& row) { return row[0] > 1.7F; }, seed), {});
    const RowVector slopes = model.Slopes(12);
    EXPECT_LT(slopes.tail(10).lpNorm<1>(), 0.1 * slopes[0]) << seed;
  }
}

TEST(BoostAxes, ACombinedAxisLeavesWhatWasBelievedForWhatIsMeant) {
  const auto other_axis = [](const RowVector& row) { return row[1] > 1.5F; };
  const AxisSample sample = SampleWhere(other_axis, 3);
  const AxisModel combined = BoostAxes(sample, {});
  const AxisModel parallel = BoostAxes(sample, {.combine = false});
  EXPECT_LT(combined.coefficients[0], 0.2 * combined.coefficients[1]);
  EXPECT_TRUE(std::ranges::none_of(parallel.ensemble.steps, &BoostingStep::IsCombined));
  const AxisSample unseen = SampleWhere(other_axis, 4);
  EXPECT_GT(BreakEvenPrecision(combined, unseen), BreakEvenPrecision(parallel, unseen) + 0.05);
}

TEST(BoostAxes, StaysFiniteOnFewEqualOrExtremeRows) {
  for (const float scale : {0.0F, 1.0F, 1000.0F}) {
    for (const Eigen::Index rows : {1, 2, 7}) {
      for (const Eigen::Index relevant : {Eigen::Index{0}, Eigen::Index{1}, rows}) {
        AxisSample sample = SampleWhere([](const RowVector&) { return false; }, 5);
        sample.values = Matrix(scale * sample.values.topRows(rows));
        sample.weights.setOnes(rows);
        sample.targets.setZero(rows).head(relevant).setOnes();
        EXPECT_TRUE(BoostAxes(sample, {}).Score(sample.values).allFinite())
            << scale << " " << rows << " " << relevant;
      }
    }
  }
}

TEST(FitLogistic, WithoutBeliefsAnInterceptIsTheLogOdds) {
  const Vector targets{{1, 0, 0, 0}};
  const Vector weights{{2, 1, 4, 5}};
  const Vector fitted = FitLogistic(Matrix::Ones(4, 1), Vector::Ones(4), targets, weights,
                                    {Vector::Zero(1), Vector::Constant(1, 1000)});
  EXPECT_NEAR(1 + fitted[0], std::log(2.0 / 10), 1e-3);
}

}  // namespace
}  // namespace akin
