#pragma once

#include <vector>

#include "core/signature/signature.h"

namespace akin {

// The original axes of the akin method: kernel ridge fits to the marks, with targets 1 and 0. Axis
// 0 goes by the similarity s of whole signatures, and axis 1 + b by that of block b alone:
//   axis(x) = sum_i alpha_i k(x, mark_i),   k = exp(gamma (s - 1)),   alpha = (K + ridge)^-1 t.
class KernelAxes {
 public:
  // `ridges` says how little each mark is trusted. Without `each_block` there is only axis 0.
  KernelAxes(Matrix marks, const Vector& targets, const Vector& ridges, Blocks blocks,
             bool each_block);

  Eigen::Index Count() const { return alphas_.rows(); }

  // Marks by axes: each mark's value in a fit to all the others, t - alpha / diag(K^-1).
  const Matrix& HeldOut() const { return held_out_; }

  // Rows by axes. A row that is one of the marks from `first_unmarked` on gets its held-out values,
  // since that mark's target was only a guess.
  Matrix Values(const MatrixView& rows, Eigen::Index first_unmarked) const;

  // The gradient of coefficients . Values(x), where x is moderately like every mark.
  RowVector Gradient(const RowVector& coefficients) const;

 private:
  Matrix marks_;
  Blocks blocks_;
  Matrix alphas_;  // Axes by marks.
  Matrix held_out_;
};

}  // namespace akin
