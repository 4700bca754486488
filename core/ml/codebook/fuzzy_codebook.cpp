#include "core/ml/codebook/fuzzy_codebook.h"

#include <array>
#include <cmath>

#include "core/features/description.h"
#include "core/ml/codebook/codebook_size.h"

namespace akin {
namespace {

using Eigen::Index;

struct FeatureBlock {
  Index size;
  float deviation;  // Of the whole block, once scaled.
};

// Colour moments, colour histogram, coarseness and direction. The histogram repeats the moments,
// and its many sparse bins would crowd texture out of the main directions.
constexpr std::array<FeatureBlock, 4> kFeatureBlocks = {{{9, 1}, {64, 1.0F / 3}, {10, 1}, {8, 1}}};
constexpr Index kDimensions = 32;
// A diagonal Gaussian gives a weak direction as much say as a strong one.
constexpr Index kMixtureDimensions = 24;
// Plain posteriors are nearly one-hot, so that alike regions would share no codeword.
constexpr float kTemperature = 4;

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
  for (const auto [size, deviation] : kFeatureBlocks) {
    // A block that varies by no more than rounding is left out.
    const float variance = variances.segment(first, size).sum();
    const bool varies = variance > 1e-6F * mean.segment(first, size).squaredNorm();
    scales.segment(first, size).setConstant(varies ? deviation / std::sqrt(variance) : 0);
    first += size;
  }
  Pca pca = FitPca(features * scales.asDiagonal(), {.size = kDimensions});
  pca.mean = mean;
  pca.basis *= scales.asDiagonal();
  return pca;
}

Matrix MixtureRows(const Pca& projection, const MatrixView& features) {
  return projection.Project(features).leftCols(kMixtureDimensions);
}

Matrix SampleRegionFeatures(std::span<const Description> pictures) {
  constexpr std::size_t kEnough = 60000;
  std::vector<Region> regions;
  for (const Description& picture : pictures) {
    if (regions.size() >= kEnough) break;
    regions.insert(regions.end(), picture.regions.begin(), picture.regions.end());
  }
  return RegionFeatures(regions);
}

FuzzyCodebook FuzzyCodebook::Train(const MatrixView& features, const Job& job, Index size) {
  FuzzyCodebook codebook{.projection = FitRegionProjection(features)};
  const Matrix rows = MixtureRows(codebook.projection, features);
  codebook.mixture =
      size > 0 ? FitCodewords({}, rows, size, job) : FitMixtureByInformation(rows, job);
  return codebook;
}

Matrix FuzzyCodebook::Posteriors(std::span<const Region> regions) const {
  return mixture.Posteriors(MixtureRows(projection, RegionFeatures(regions)), kTemperature);
}

RowVector FuzzyCodebook::Memberships(std::span<const Region> regions) const {
  const Matrix posteriors = Posteriors(regions);
  RowVector memberships = RowVector::Zero(Size());
  for (Index i = 0; i < posteriors.rows(); ++i) {
    memberships += regions[i].saliency * posteriors.row(i);
  }
  return memberships.cwiseSqrt().cwiseSqrt().normalized();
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
