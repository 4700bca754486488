#include "core/ml/codebook/fuzzy_codebook.h"

#include <array>
#include <cmath>

#include "core/ml/codebook/codebook_size.h"

namespace akin {
namespace {

using Eigen::Index;

// A diagonal Gaussian gives a weak direction as much say as a strong one.
constexpr Index kMixtureDimensions = 24;
// Plain posteriors are nearly one-hot, so that alike regions would share no codeword.
constexpr float kTemperature = 4;

}  // namespace

Pca FitRegionProjection(const MatrixView& features, const CodebookOptions& options) {
  if (features.rows() == 0) return FitPca(features, {.size = options.dimensions});
  const std::array all = {ColumnBlock{features.cols()}};
  RowVector scales = RowVector::Ones(features.cols());
  const RowVector mean = features.colwise().mean();
  const RowVector variances = (features.rowwise() - mean).array().square().colwise().mean();
  Index first = 0;
  for (const auto [size, deviation] : options.blocks.empty() ? all : options.blocks) {
    // A block that varies by no more than rounding is left out.
    const float variance = variances.segment(first, size).sum();
    const bool varies = variance > 1e-6F * mean.segment(first, size).squaredNorm();
    scales.segment(first, size).setConstant(varies ? deviation / std::sqrt(variance) : 0);
    first += size;
  }
  Pca pca = FitPca(features * scales.asDiagonal(), {.size = options.dimensions});
  pca.mean = mean;
  pca.basis *= scales.asDiagonal();
  return pca;
}

Matrix MixtureRows(const Pca& projection, const MatrixView& features) {
  return projection.Project(features).leftCols(std::min(kMixtureDimensions, projection.Size()));
}

FuzzyCodebook FuzzyCodebook::Train(const MatrixView& features, const CodebookOptions& options,
                                   const Job& job) {
  FuzzyCodebook codebook{.projection = FitRegionProjection(features, options)};
  const Matrix rows = MixtureRows(codebook.projection, features);
  codebook.mixture = options.size > 0 ? FitCodewords({}, rows, options.size, job)
                                      : FitMixtureByInformation(rows, job);
  return codebook;
}

Matrix FuzzyCodebook::Posteriors(const MatrixView& features) const {
  return mixture.Posteriors(MixtureRows(projection, features), kTemperature);
}

RowVector FuzzyCodebook::Memberships(const MatrixView& features, const Vector& saliencies) const {
  const RowVector memberships = saliencies.transpose() * Posteriors(features);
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
