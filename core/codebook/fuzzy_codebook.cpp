#include "core/codebook/fuzzy_codebook.h"

#include <array>
#include <cmath>

#include "core/codebook/codebook_size.h"
#include "core/features/description.h"

namespace akin {
namespace {

using Eigen::Index;

// Colour moments, colour histogram, coarseness and direction.
constexpr std::array<Index, 4> kBlockSizes = {9, 64, 10, 8};
constexpr Index kDimensions = 32;
// Plain posteriors are nearly one-hot, so that alike regions would share no codeword.
constexpr float kTemperature = 8;

}  // namespace

Matrix RegionFeatures(std::span<const Region> regions) {
  Matrix features(std::ssize(regions), kRegionFeatureCount);
  for (Index i = 0; i < features.rows(); ++i) features.row(i) = AsRow(regions[i].features);
  return features;
}

Pca FitRegionProjection(const MatrixView& features) {
  RowVector scales = RowVector::Ones(kRegionFeatureCount);
  if (features.rows() == 0) return FitPca(Matrix(0, kRegionFeatureCount), {.size = kDimensions});
  const RowVector mean = features.colwise().mean();
  const RowVector variances = (features.rowwise() - mean).array().square().colwise().mean();
  Index first = 0;
  for (const Index size : kBlockSizes) {
    // A block that varies by no more than rounding is left out.
    const float variance = variances.segment(first, size).sum();
    const bool varies = variance > 1e-6F * mean.segment(first, size).squaredNorm();
    scales.segment(first, size).setConstant(varies ? 1 / std::sqrt(variance) : 0);
    first += size;
  }
  Pca pca = FitPca(features * scales.asDiagonal(), {.size = kDimensions});
  pca.mean = mean;
  pca.basis *= scales.asDiagonal();
  return pca;
}

FuzzyCodebook FuzzyCodebook::Train(const MatrixView& features, const Job& job, Index size) {
  FuzzyCodebook codebook{.projection = FitRegionProjection(features)};
  const Matrix rows = codebook.projection.Project(features);
  codebook.mixture =
      size > 0 ? NextMixture({}, rows, size, job) : FitMixtureByInformation(rows, job);
  return codebook;
}

Matrix FuzzyCodebook::Posteriors(std::span<const Region> regions) const {
  return mixture.Posteriors(projection.Project(RegionFeatures(regions)), kTemperature);
}

RowVector FuzzyCodebook::Memberships(std::span<const Region> regions) const {
  const Matrix posteriors = Posteriors(regions);
  RowVector memberships = RowVector::Zero(Size());
  for (Index i = 0; i < posteriors.rows(); ++i) {
    memberships += regions[i].saliency * posteriors.row(i);
  }
  return memberships.cwiseSqrt().normalized();
}

void FuzzyCodebook::Save(const std::string& name, NamedMatrices& matrices) const {
  projection.Save(name + ".projection", matrices);
  mixture.Save(name + ".mixture", matrices);
}

FuzzyCodebook FuzzyCodebook::Load(const std::string& name, const NamedMatrices& matrices) {
  return {Pca::Load(name + ".projection", matrices),
          GaussianMixture::Load(name + ".mixture", matrices)};
}

}  // namespace akin
