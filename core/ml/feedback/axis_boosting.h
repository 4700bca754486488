#pragma once

#include <array>

#include "core/ml/feedback/boosting.h"
#include "core/ml/feedback/logistic.h"

namespace akin {

// Marks and random pictures along original axes that are standardised over the collection. The
// first axes were learned from the marks, and give each mark's value as if it were unmarked.
struct AxisSample {
  Matrix values;
  Vector targets;  // 1 for relevant, 0 for irrelevant.
  Vector weights;
  GaussianPrior learned;  // What is believed of the learned axes' coefficients without marks.
  Vector log_priors;      // Of each axis, up to a constant, that a step is about it.
};

struct AxisBoostingOptions {
  bool enabled = true;  // Without it, the learned axes keep their prior coefficients.
  bool combine = true;  // Without it they do too, and each step takes one original axis.
  int steps = 2;
  float intercept = -5;  // The log-odds of an average picture,
  float intercept_deviation = 1.5F;
  float log_odds_against = 2;  // and those against any step being needed.
  // Selection asks how much likelier the marks become if a picture must also lie beyond one of
  // these values, by the factor Sigmoid(steepness * (value - threshold)).
  std::array<float, 2> thresholds = {0.8F, 1.7F};
  float steepness = 4;
  float rate = 1.7F;  // Scales each step's score.
};

// The log-odds of being relevant: one combined axis of the learned ones, and then the steps.
struct AxisModel {
  Vector Score(const MatrixView& rows) const;
  // Along each of so many original axes, among the best pictures.
  RowVector Slopes(Eigen::Index axes) const;

  RowVector coefficients;  // Of the learned axes; none is negative.
  float intercept = 0;
  Ensemble ensemble;  // A step's weight is its curve's slope.
};

// Real AdaBoost with FKNN, whose weights are those of the logistic loss. A step combines the axes
// by Li's Eq. 2, with minus their evidence as S, and counts by the chance that it is needed at all.
// The learned axes' coefficients are fitted again after each.
AxisModel BoostAxes(const AxisSample& sample, const AxisBoostingOptions& options);

}  // namespace akin
