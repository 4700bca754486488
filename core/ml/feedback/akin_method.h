#pragma once

#include "core/ml/feedback/boosting.h"
#include "core/ml/feedback/kernel_axes.h"

namespace akin {

// How many random pictures to give as the background.
inline constexpr Eigen::Index kBackgroundSize = 128;

// For measuring what each part earns.
struct AkinOptions {
  bool boost = true;
  bool combine = true;
  bool reweigh = true;  // Move the families' weights by the marks.
};

// One round of the default method: Real AdaBoost with FKNN over the original and combined axes of
// KernelAxes, blended with its axis 0. All rows are signatures' values.
class AkinMethod {
 public:
  // `relevant` includes the query. `background` is a random sample of the unmarked pictures. The
  // blocks carry the weights to start from.
  AkinMethod(const Matrix& relevant, const Matrix& irrelevant, const Matrix& background,
             const Blocks& blocks, const AkinOptions& options);

  // 0 for the median of the background, and 1 for a copy of a relevant one. Any thread may call it.
  Vector Score(const MatrixView& rows) const;

  // The score's gradient: direction . row ranks much as Score does.
  const RowVector& Direction() const { return direction_; }

  // With the weights that the marks led to.
  const Blocks& Weights() const { return blocks_; }

  // Over the axes of KernelAxes. None while there are too few marks.
  const std::vector<BoostingStep>& Steps() const { return ensemble_.steps; }

  // The scores of the relevant marks, each as if it were not marked.
  const Vector& HeldOutRelevant() const { return held_out_relevant_; }

 private:
  // Fits the ensemble, scales it on the axis values `seen`, and returns its slope along each axis.
  RowVector BoostAxes(Eigen::Index relevant, Eigen::Index irrelevant, const Matrix& seen,
                      const AkinOptions& options);
  Matrix Standardise(const MatrixView& axis_values) const;
  Vector Blend(const MatrixView& axis_values) const;

  Blocks blocks_;
  KernelAxes axes_;
  RowVector means_;  // With the scales, these standardise the axes.
  RowVector scales_;
  Ensemble ensemble_;
  float boosted_weight_ = 0;
  float zero_ = 0;
  float unit_ = 1;
  RowVector direction_;
  Vector held_out_relevant_;
};

}  // namespace akin
