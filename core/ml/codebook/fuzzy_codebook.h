#pragma once

#include <span>
#include <string>

#include "core/base/job.h"
#include "core/ml/codebook/gaussian_mixture.h"
#include "core/ml/codebook/pca.h"

namespace akin {

struct Description;
struct Region;

// Region::features, one region a row.
Matrix RegionFeatures(std::span<const Region> regions);

// The same of the first pictures' regions, as many as training needs.
Matrix SampleRegionFeatures(std::span<const Description> pictures);

// Balances the four blocks of region features, then keeps the main directions.
Pca FitRegionProjection(const MatrixView& features);

// Region features as the mixture sees them.
Matrix MixtureRows(const Pca& projection, const MatrixView& features);

// Describes a picture of any number of regions by one value for each codeword (Jiang et al.).
// The codewords are the components of a Gaussian mixture of the projected region features.
struct FuzzyCodebook {
  Pca projection;
  GaussianMixture mixture;

  // With a `size` of 0, mutual information decides it.
  static FuzzyCodebook Train(const MatrixView& features, const Job& job = {},
                             Eigen::Index size = 0);

  Eigen::Index Size() const { return mixture.Size(); }

  // Each region's share in each codeword, regions by codewords. Rows sum to 1.
  Matrix Posteriors(std::span<const Region> regions) const;

  // (sum over the regions of saliency * posterior)^(1/4), at unit length. The root keeps one large
  // region, such as the sky, from outweighing all the others.
  RowVector Memberships(std::span<const Region> regions) const;

  void Save(const std::string& name, NamedMatrices& matrices) const;
  static FuzzyCodebook Load(const std::string& name, const NamedMatrices& matrices);
};

}  // namespace akin
