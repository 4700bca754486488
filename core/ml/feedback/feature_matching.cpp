#include "core/ml/feedback/feature_matching.h"

#include <limits>
#include <vector>

#include "core/base/vectorise.h"

namespace akin {
namespace {

using Eigen::Index;

// Matches each of `a` with each of `b`, and keeps the best on both sides.
AKIN_VECTORISED void Match(const Vector& a, const Vector& b, Vector& best_a, Vector& best_b) {
  constexpr float kLowest = std::numeric_limits<float>::lowest();
  best_b.setConstant(b.size(), kLowest);
  best_a.resize(a.size());
  const float* others = b.data();
  float* best_of_others = best_b.data();
  const Index count = b.size();
  for (Index i = 0; i < a.size(); ++i) {
    const float value = a[i];
    float best = kLowest;
#pragma omp simd reduction(max : best)
    for (Index j = 0; j < count; ++j) {
      const float contrast = Contrast(value, others[j]);
      best = contrast > best ? contrast : best;
      best_of_others[j] = contrast > best_of_others[j] ? contrast : best_of_others[j];
    }
    best_a[i] = best;
  }
}

}  // namespace

Matrix BestMatches(const MatrixView& values, const Vector& labels) {
  std::vector<Index> relevant;
  std::vector<Index> irrelevant;
  for (Index i = 0; i < labels.size(); ++i) (labels[i] > 0 ? relevant : irrelevant).push_back(i);
  Matrix best(values.rows(), values.cols());
  Vector a;
  Vector b;
  Vector best_a;
  Vector best_b;
  for (Index axis = 0; axis < values.cols(); ++axis) {
    a = values(relevant, axis);
    b = values(irrelevant, axis);
    Match(a, b, best_a, best_b);
    best(relevant, axis) = best_a;
    best(irrelevant, axis) = best_b;
  }
  return best;
}

}  // namespace akin
