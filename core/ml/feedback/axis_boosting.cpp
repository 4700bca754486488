#include "core/ml/feedback/axis_boosting.h"

#include <algorithm>
#include <cmath>

#include "core/ml/feedback/instance_ridge.h"

namespace akin {
namespace {

using Eigen::ArrayXf;
using Eigen::Index;

// Of the sample, once the intercept has been moved so that as many are expected to be relevant as
// are. `odds` and `factors` multiply.
float LogLikelihood(const AxisSample& sample, const ArrayXf& odds, const ArrayXf& factors) {
  const auto weights = sample.weights.array();
  const auto targets = sample.targets.array();
  const ArrayXf before = weights * odds / (1 + odds);
  ArrayXf moved = odds * factors * (before.sum() / (before * factors).sum());
  for (int iteration = 0; iteration < 2; ++iteration) {
    const ArrayXf chances = moved / (1 + moved);
    const float step =
        (weights * (targets - chances)).sum() / ((weights * chances * (1 - chances)).sum() + 0.2F);
    moved *= std::exp(std::clamp(step, -2.0F, 2.0F));
  }
  return (weights * ((targets * moved + (1 - targets)) / (1 + moved)).max(1e-30F).log()).sum();
}

// The log of the factor by which each axis makes the sample likelier, times its prior. The first
// row is for high values and the second for low ones. Axes that are combined already get none.
Matrix Evidence(const AxisSample& sample, const Vector& scores,
                const AxisBoostingOptions& options) {
  const ArrayXf odds = scores.array().max(-20).min(20).exp();
  const float without = LogLikelihood(sample, odds, ArrayXf::Ones(odds.size()));
  Matrix evidence = Matrix::Constant(2, sample.values.cols(), -1e6F);
  const Index first = options.combine ? sample.learned.means.size() : 0;
  for (Index axis = first; axis < evidence.cols(); ++axis) {
    for (const Index side : {0, 1}) {
      const ArrayXf values = (1.0F - 2 * side) * sample.values.col(axis).array().max(-6).min(6);
      Vector gains(options.thresholds.size());
      for (Index i = 0; const float threshold : options.thresholds) {
        gains[i++] = LogLikelihood(sample, odds, Sigmoid(options.steepness * (values - threshold)));
      }
      evidence(side, axis) = SoftMaximum(gains, 1) - without + sample.log_priors[axis];
    }
  }
  const float choices = 2.0F * options.thresholds.size();
  return evidence.array() - SoftMaximum(sample.log_priors, 1) - std::log(choices);
}

// Nothing if the marks give no reason for one.
std::optional<BoostingStep> NextStep(const AxisSample& sample, const Vector& scores,
                                     const AxisBoostingOptions& options) {
  constexpr float kLeastChance = 0.02F;
  constexpr float kNegligible = 0.02F;
  Matrix evidence = Evidence(sample, scores, options);
  const float total = SoftMaximum(AsRow(Values(evidence)), 1);
  const float needed = 1 / (1 + std::exp(options.log_odds_against - total));
  if (needed < kLeastChance) return std::nullopt;

  const Index count = evidence.cols();
  const RowVector sides = CombineAxes(-AsRow(Values(evidence)));
  RowVector coefficients = sides.head(count) - sides.tail(count);
  Index largest = 0;
  const float least =
      coefficients.cwiseAbs().maxCoeff(&largest) * (options.combine ? kNegligible : 1);
  coefficients = (coefficients.array().abs() >= least).select(coefficients, 0);
  if (coefficients[largest] == 0) return std::nullopt;
  const bool combined = (coefficients.array() != 0).count() > 1;

  // Axes that agree would add up to a wider spread than one has.
  const Vector values = sample.values * coefficients.transpose();
  const float own_spread = Deviation(values) / (Deviation(sample.values.col(largest)) + 1e-6F);
  coefficients /= std::max(own_spread, 1e-3F);
  const Vector expected = sample.weights.array() * Sigmoid(scores);
  const Vector on_axis = sample.values * coefficients.transpose();
  const FknnCurve curve = FknnCurve::OfOdds(on_axis, sample.weights.cwiseProduct(sample.targets),
                                            expected, needed * options.rate);
  return BoostingStep{.coefficients = coefficients,
                      .original = combined ? std::nullopt : std::optional(largest),
                      .curve = curve,
                      .weight = (curve(2.5F) - curve(0)) / 2.5F};
}

}  // namespace

Vector AxisModel::Score(const MatrixView& rows) const {
  return (rows.leftCols(coefficients.size()) * coefficients.transpose() + ensemble.Score(rows))
             .array() +
         intercept;
}

RowVector AxisModel::Slopes(Index axes) const {
  RowVector slopes = RowVector::Zero(axes);
  slopes.head(coefficients.size()) = coefficients;
  for (const BoostingStep& step : ensemble.steps) slopes += step.weight * step.coefficients;
  return slopes;
}

AxisModel BoostAxes(const AxisSample& sample, const AxisBoostingOptions& options) {
  constexpr float kFixed = 0.01F;
  const Index learned = sample.learned.means.size();
  AxisModel model{sample.learned.means, options.intercept};
  if (!options.enabled || sample.values.rows() == 0) return model;

  Matrix rows(sample.values.rows(), learned + 1);
  rows << sample.values.leftCols(learned), Vector::Ones(rows.rows());
  GaussianPrior prior{Vector(learned + 1), Vector(learned + 1)};
  prior.means << sample.learned.means, options.intercept;
  prior.deviations << sample.learned.deviations, options.intercept_deviation;
  if (!options.combine) prior.deviations.head(learned).setConstant(kFixed);
  const auto refit = [&] {
    const Vector offsets = model.ensemble.Score(sample.values);
    const Vector fitted = FitLogistic(rows, offsets, sample.targets, sample.weights, prior);
    model.coefficients = fitted.head(learned);
    model.intercept = fitted[learned];
  };
  refit();
  for (int count = 0; count < options.steps && sample.targets.sum() > 0; ++count) {
    const std::optional<BoostingStep> step = NextStep(sample, model.Score(sample.values), options);
    if (!step) break;
    model.ensemble.steps.push_back(*step);
    prior.deviations[learned] = 2 * options.intercept_deviation;
    refit();
  }
  model.coefficients = model.coefficients.cwiseMax(0);
  return model;
}

}  // namespace akin
