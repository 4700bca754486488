#pragma once

#include <span>
#include <vector>

#include "core/ml/codebook/gaussian_mixture.h"

namespace akin {

// How a set of points departs from a mixture (Perronnin and others, 2010). With g a point's weight
// times its posterior, and z = (x - mean) / deviation, each component gives sum g z and then
// sum g (z^2 - 1) / sqrt(2). Signed square roots are taken, and each component's part is brought to
// the same length, so that what fills most of a picture does not drown the rest.
class FisherVector {
 public:
  explicit FisherVector(const GaussianMixture& mixture);

  void Add(const MatrixView& points, std::span<const float> weights);

  // Of unit length.
  std::vector<float> Finish() const;

 private:
  const GaussianMixture& mixture_;
  Vector counts_;
  Matrix sums_;  // For each component, of x and then of x^2.
};

}  // namespace akin
