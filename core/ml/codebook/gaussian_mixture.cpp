#include "core/ml/codebook/gaussian_mixture.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>
#include <utility>
#include <vector>

#include "core/base/parallel.h"
#include "core/base/vectorise.h"

namespace akin {
namespace {

using Eigen::Index;

constexpr Index kRowsInCache = 256;
constexpr Index kPartialSums = 16;
constexpr int kIterationsOnTheWay = 4;

// (z, z^2, 1) for z = x - centre. Centring keeps the squares from cancelling.
Matrix Powers(const MatrixView& rows, const RowVector& centre) {
  const Index size = rows.cols();
  Matrix powers(rows.rows(), 2 * size + 1);
  powers.leftCols(size) = rows.rowwise() - centre;
  powers.middleCols(size, size) = powers.leftCols(size).array().square();
  powers.col(2 * size).setOnes();
  return powers;
}

AKIN_VECTORISED void Softmax(float* values, std::size_t count, float sharpness) {
  float largest = values[0];
#pragma omp simd reduction(max : largest)
  for (std::size_t i = 0; i < count; ++i) largest = values[i] > largest ? values[i] : largest;
  for (std::size_t i = 0; i < count; ++i) values[i] = (values[i] - largest) * sharpness;
  Exponentiate({values, count});
  float sum = 0;
#pragma omp simd reduction(+ : sum)
  for (std::size_t i = 0; i < count; ++i) sum += values[i];
  const float scale = 1 / sum;
  // Products of tinier shares would be denormal, and slow.
  for (std::size_t i = 0; i < count; ++i) values[i] = values[i] < 1e-12F ? 0 : values[i] * scale;
}

// sums_k += share_k * powers. A row has a share in few components, so this beats a matrix product.
AKIN_VECTORISED void AddShares(const float* shares, const float* powers, Matrix& sums) {
  const Index width = sums.cols();
  for (Index k = 0; k < sums.rows(); ++k) {
    const float share = shares[k];
    if (share < 1e-4F) continue;
    float* sum = sums.data() + k * width;
#pragma omp simd
    for (Index i = 0; i < width; ++i) sum[i] += share * powers[i];
  }
}

// The rows as one Gaussian. Constant axes get a small variance, so that all stays finite.
GaussianMixture SingleGaussian(const MatrixView& rows) {
  const auto count = static_cast<float>(std::max<Index>(rows.rows(), 1));
  const RowVector mean = rows.colwise().sum() / count;
  const RowVector variance = (rows.rowwise() - mean).array().square().colwise().sum() / count;
  const bool varies = variance.sum() > 1e-8F * mean.squaredNorm();
  return {RowVector::Ones(1), mean, variance.cwiseMax(varies ? 1e-4F * variance.mean() : 1)};
}

// One iteration of EM.
GaussianMixture Refit(const GaussianMixture& mixture, const MatrixView& rows,
                      const RowVector& centre, const RowVector& floor) {
  const Index size = rows.cols();
  const Index part = std::max(kRowsInCache, (rows.rows() + kPartialSums - 1) / kPartialSums);
  std::vector<Matrix> parts(kPartialSums, Matrix::Zero(mixture.Size(), 2 * size + 1));
  ParallelBlocks(rows.rows(), part, [&](Index begin, Index count) {
    for (Index first = begin; first < begin + count; first += kRowsInCache) {
      const auto block = rows.middleRows(first, std::min(kRowsInCache, begin + count - first));
      const Matrix shares = mixture.Posteriors(block);
      const Matrix powers = Powers(block, centre);
      for (Index i = 0; i < block.rows(); ++i) {
        AddShares(shares.row(i).data(), powers.row(i).data(), parts[begin / part]);
      }
    }
  });
  Matrix& sums = parts[0];
  for (Index i = 1; i < kPartialSums; ++i) sums += parts[i];

  constexpr float kEmpty = 1e-2F;  // A component with fewer rows than this keeps its shape.
  const RowVector counts = sums.col(2 * size).transpose().cwiseMax(kEmpty);
  Matrix means = mixture.Means();
  Matrix variances = mixture.Variances();
  for (Index k = 0; k < mixture.Size(); ++k) {
    if (counts[k] <= kEmpty) continue;
    const RowVector moments = sums.row(k) / counts[k];
    means.row(k) = centre + moments.head(size);
    variances.row(k) =
        (moments.segment(size, size) - moments.head(size).cwiseAbs2()).cwiseMax(floor);
  }
  return {counts / counts.sum(), std::move(means), std::move(variances)};
}

// Halves the `count` components that hold the most scatter, each across its widest axis.
GaussianMixture Split(const GaussianMixture& mixture, Index count) {
  const Index size = mixture.Size();
  const Vector scatter =
      mixture.Weights().transpose().cwiseProduct(mixture.Variances().rowwise().sum());
  std::vector<Index> parents(size);
  std::iota(parents.begin(), parents.end(), 0);
  std::ranges::stable_sort(parents, [&](Index a, Index b) { return scatter[a] > scatter[b]; });

  RowVector weights = mixture.Weights();
  Matrix means = mixture.Means();
  Matrix variances = mixture.Variances();
  weights.conservativeResize(size + count);
  means.conservativeResize(size + count, Eigen::NoChange);
  variances.conservativeResize(size + count, Eigen::NoChange);
  // The halves of a unit Gaussian have means of +-sqrt(2 / pi) and a variance of 1 - 2 / pi.
  constexpr float kBetweenHalves = 2 / std::numbers::pi_v<float>;
  for (Index i = 0; i < count; ++i) {
    const Index parent = parents[i];
    const Index child = size + i;
    Index axis = 0;
    const float shift = std::sqrt(kBetweenHalves * variances.row(parent).maxCoeff(&axis));
    variances(parent, axis) *= 1 - kBetweenHalves;
    weights[child] = weights[parent] /= 2;
    variances.row(child) = variances.row(parent);
    means.row(child) = means.row(parent);
    means(parent, axis) -= shift;
    means(child, axis) += shift;
  }
  return {std::move(weights), std::move(means), std::move(variances)};
}

}  // namespace

GaussianMixture::GaussianMixture(RowVector weights, Matrix means, Matrix variances)
    : weights_(std::move(weights)),
      means_(std::move(means)),
      variances_(std::move(variances)),
      centre_(Multiply(weights_, means_)),
      coefficients_(means_.rows(), 2 * means_.cols() + 1) {
  const Index size = means_.cols();
  for (Index k = 0; k < Size(); ++k) {
    const Eigen::ArrayXf mean = means_.row(k) - centre_;
    const Eigen::ArrayXf variance = variances_.row(k);
    coefficients_.row(k).head(size) = mean / variance;
    coefficients_.row(k).segment(size, size) = -0.5F / variance;
    coefficients_(k, 2 * size) =
        std::log(weights_[k]) -
        (mean.square() / variance + (2 * std::numbers::pi_v<float> * variance).log()).sum() / 2;
  }
}

Matrix GaussianMixture::LogDensities(const MatrixView& rows) const {
  return DotProducts(Powers(rows, centre_), coefficients_);
}

Matrix GaussianMixture::Posteriors(const MatrixView& rows, float temperature) const {
  Matrix shares = LogDensities(rows);
  for (auto row : shares.rowwise()) Softmax(row.data(), row.size(), 1 / temperature);
  return shares;
}

void GaussianMixture::Save(const std::string& name, NamedMatrices& matrices) const {
  matrices[name + ".weights"] = weights_;
  matrices[name + ".means"] = means_;
  matrices[name + ".variances"] = variances_;
}

GaussianMixture GaussianMixture::Load(const std::string& name, const NamedMatrices& matrices) {
  return {matrices.at(name + ".weights"), matrices.at(name + ".means"),
          matrices.at(name + ".variances")};
}

GaussianMixture FitMixture(const MatrixView& rows, Index size, const MixtureOptions& options,
                           const Job& job) {
  return GrowMixture(SingleGaussian(rows), rows, size, options, job);
}

GaussianMixture GrowMixture(GaussianMixture mixture, const MatrixView& rows, Index size,
                            const MixtureOptions& options, const Job& job) {
  const GaussianMixture whole = SingleGaussian(rows);
  const RowVector centre = whole.Means();
  const RowVector floor = options.variance_floor * whole.Variances();
  while (mixture.Size() < size) {
    // Splitting only the heavier half at a time keeps the components balanced.
    mixture = Split(mixture, std::min((mixture.Size() + 1) / 2, size - mixture.Size()));
    const int iterations = mixture.Size() == size
                               ? options.iterations
                               : std::min(options.iterations, kIterationsOnTheWay);
    for (int i = 0; i < iterations; ++i) {
      job.ThrowIfCancelled();
      mixture = Refit(mixture, rows, centre, floor);
    }
  }
  return mixture;
}

}  // namespace akin
