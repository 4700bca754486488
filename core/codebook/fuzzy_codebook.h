#pragma once

#include <span>
#include <string>

#include "core/base/job.h"
#include "core/codebook/gaussian_mixture.h"
#include "core/codebook/pca.h"

namespace akin {

struct Region;

// Train on a sample of about this many regions, or on all if there are fewer.
inline constexpr Eigen::Index kCodebookSampleSize = 60000;

// Region::features, one region a row.
Matrix RegionFeatures(std::span<const Region> regions);

// Gives the four blocks of region features equal variance, then keeps the main directions.
Pca FitRegionProjection(const MatrixView& features);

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

  // sqrt(sum over the regions of saliency * posterior): in [0, 1], and of unit length.
  RowVector Memberships(std::span<const Region> regions) const;

  void Save(const std::string& name, NamedMatrices& matrices) const;
  static FuzzyCodebook Load(const std::string& name, const NamedMatrices& matrices);
};

}  // namespace akin
