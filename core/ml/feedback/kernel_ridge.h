#pragma once

#include "core/ml/feedback/blocks.h"

namespace akin {

// k(a, b) = exp(-gamma |a - b|^2 / 2) + linear a . b
struct KernelOptions {
  float gamma = 1.25F;
  float linear = 0;
  float ridge = 0.1F;
  // Random pictures that count as irrelevant, so that relevant marks alone are enough.
  Eigen::Index weak_negatives = 40;
};

// A kernel ridge fit to the marks, with targets t of 1 and 0:
//   f(x) = sum_i alpha_i k(x, mark_i),   alpha = (K + ridge)^-1 t.
class KernelRidge {
 public:
  // Weak negatives are the first of the `background`, but for its tenth that is most like the
  // relevant rows. A single mark gets none.
  KernelRidge(const Matrix& relevant, const Matrix& irrelevant, const Matrix& background,
              const KernelOptions& options);

  // The relevant and then the irrelevant marks, each in a fit to all the others.
  Vector HeldOut() const { return held_out_.head(marked_); }

  // A row that is a weak negative gets its held-out value.
  Vector Values(const MatrixView& rows) const;

  // Of f, at a row that is moderately like every mark.
  RowVector Gradient() const;

 private:
  Matrix Kernel(const MatrixView& rows, Matrix& squared_distances) const;

  KernelOptions options_;
  Eigen::Index marked_;
  Matrix marks_;
  RowVector squared_lengths_;
  Vector alphas_;
  Vector held_out_;
};

// A family gains weight as far as it finds the relevant marks more like each other than like the
// irrelevant ones, in deviations of its similarity to the background.
Blocks Reweighed(Blocks blocks, const Matrix& relevant, const Matrix& irrelevant,
                 const Matrix& background);

}  // namespace akin
