#pragma once

#include <optional>
#include <vector>

#include "core/base/matrix.h"
#include "core/ml/feedback/fknn.h"

namespace akin {

struct MarkedValues {
  Matrix values;   // Marks by original axes. The axes should be of like scale.
  Vector labels;   // 1 for relevant, -1 for irrelevant.
  Vector weights;  // Positive, and relative within a set: each set starts with half the weight.
};

struct BoostingOptions {
  int steps = 60;
  bool combine = true;  // Li's Figure 2. Without it, only original axes are selected.
  // Above 0, Eq. 2 sums only this many of the best original axes, and selecting uses them up.
  int parts = 0;
};

struct BoostingStep {
  // The axis, of unit length, over the original axes. It points towards the relevant side.
  RowVector coefficients;
  std::optional<Eigen::Index> original;  // Which one it is, unless it is combined.
  FknnCurve curve;
  float weight = 0;  // Its share of the score's spread over the marks. The steps' sum to 1.

  bool IsCombined() const { return !original; }
};

// score(x) = sum over the steps of curve(coefficients . x). Above 0 leans relevant.
struct Ensemble {
  std::vector<BoostingStep> steps;

  // `rows` are pictures by original axes.
  Vector Score(const MatrixView& rows) const;
};

// Real AdaBoost with FKNN along the axis on which the two sets are least alike at each step. There
// are no steps if either set is empty, and fewer than asked once no axis tells the sets apart.
Ensemble Boost(const MarkedValues& marks, const BoostingOptions& options);

// Li's Eq. 2, for axes at right angles: each one's coefficient is exp(-S), and the whole has unit
// length.
RowVector CombineAxes(const RowVector& similarities);

}  // namespace akin
