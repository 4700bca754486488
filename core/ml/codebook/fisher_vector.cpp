#include "core/ml/codebook/fisher_vector.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <numbers>

#include "core/base/vectorise.h"

namespace akin {
namespace {

constexpr float kLeastShare = 1e-3F;

// A component with fewer points than about this stays short, for it holds mostly chance.
constexpr float kFewPoints = 0.2F;

// A point has a share in few components, so this beats a matrix product. They are gathered as bits,
// since a branch on each would be mispredicted.
AKIN_VECTORISED void AddPoint(const float* point, int size, const float* shares, int components,
                              float weight, float* counts, float* sums) {
  constexpr int kBits = 64;
  for (int first = 0; first < components; first += kBits) {
    std::uint64_t sharers = 0;
    for (std::uint64_t k = 0, count = std::min(kBits, components - first); k < count; ++k) {
      sharers |= std::uint64_t{shares[first + k] >= kLeastShare} << k;
    }
    for (; sharers != 0; sharers &= sharers - 1) {
      const int k = first + std::countr_zero(sharers);
      const float share = weight * shares[k];
      float* sum = sums + 2 * size * k;
      counts[k] += share;
#pragma omp simd
      for (int i = 0; i < size; ++i) {
        sum[i] += share * point[i];
        sum[size + i] += share * point[i] * point[i];
      }
    }
  }
}

AKIN_VECTORISED void FinishComponent(const float* sums, float count, const float* means,
                                     const float* variances, int size, float* values) {
  float squared_length = kFewPoints * 2 * size;
#pragma omp simd reduction(+ : squared_length)
  for (int i = 0; i < size; ++i) {
    const float scatter = sums[size + i] - means[i] * (2 * sums[i] - means[i] * count);
    values[i] = (sums[i] - means[i] * count) / std::sqrt(variances[i]);
    values[size + i] = (scatter / variances[i] - count) / std::numbers::sqrt2_v<float>;
    squared_length += std::abs(values[i]) + std::abs(values[size + i]);
  }
  for (int i = 0; i < 2 * size; ++i) {
    values[i] = std::copysign(std::sqrt(std::abs(values[i]) / squared_length), values[i]);
  }
}

}  // namespace

FisherVector::FisherVector(const GaussianMixture& mixture)
    : mixture_(mixture),
      counts_(Vector::Zero(mixture.Size())),
      sums_(Matrix::Zero(mixture.Size(), 2 * mixture.Means().cols())) {}

void FisherVector::Add(const MatrixView& points, std::span<const float> weights) {
  const Matrix shares = mixture_.Posteriors(points);
  for (Eigen::Index i = 0; i < points.rows(); ++i) {
    AddPoint(points.row(i).data(), points.cols(), shares.row(i).data(), shares.cols(), weights[i],
             counts_.data(), sums_.data());
  }
}

std::vector<float> FisherVector::Finish() const {
  std::vector<float> values(sums_.size());
  for (Eigen::Index k = 0; k < sums_.rows(); ++k) {
    FinishComponent(sums_.row(k).data(), counts_[k], mixture_.Means().row(k).data(),
                    mixture_.Variances().row(k).data(), sums_.cols() / 2,
                    &values[k * sums_.cols()]);
  }
  Eigen::Map<Vector>(values.data(), sums_.size()).normalize();
  return values;
}

}  // namespace akin
