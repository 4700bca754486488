#pragma once

#include <vector>

#include "core/ml/feedback/blocks.h"

namespace akin {

// The original axes of the akin method: kernel ridge fits to the marks, with targets 1 and 0. Axis
// 0 goes by the similarity s of whole signatures, and axis 1 + b by that of block b alone:
//   axis(x) = sum_i alpha_i k(x, mark_i),   k = exp(gamma (s - 1)),   alpha = (K + ridge)^-1 t.
class KernelAxes {
 public:
  // The marks start with the `relevant` ones. From `first_guess` on they are only guessed to be
  // irrelevant. Without `each_block` there is only axis 0.
  KernelAxes(Matrix marks, Eigen::Index relevant, Eigen::Index first_guess, Blocks blocks,
             bool each_block);

  Eigen::Index Count() const { return alphas_.rows(); }

  // Marks by axes: each mark's value in a fit to all the others, t - alpha / diag(K^-1).
  const Matrix& HeldOut() const { return held_out_; }

  // Rows by axes. A row that is one of the guesses gets its held-out values.
  Matrix Values(const MatrixView& rows) const;

  // The gradient of coefficients . Values(x), where x is moderately like every mark.
  RowVector Gradient(const RowVector& coefficients) const;

 private:
  Matrix marks_;
  Eigen::Index first_guess_;
  Blocks blocks_;
  Matrix alphas_;  // Axes by marks.
  Matrix held_out_;
};

}  // namespace akin
