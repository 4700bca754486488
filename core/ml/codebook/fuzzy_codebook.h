#pragma once

#include <span>
#include <string>

#include "core/base/job.h"
#include "core/ml/codebook/gaussian_mixture.h"
#include "core/ml/codebook/pca.h"

namespace akin {

// Columns of one unit, and the deviation that they are scaled to have together.
struct ColumnBlock {
  Eigen::Index size = 0;
  float deviation = 1;
};

struct CodebookOptions {
  std::span<const ColumnBlock> blocks;  // Of the rows' columns. None: they are one block.
  Eigen::Index dimensions = 32;         // Of the projection.
  Eigen::Index size = 0;                // Codewords. With 0, mutual information decides.
};

// Balances the blocks of columns, then keeps the main directions.
Pca FitRegionProjection(const MatrixView& features, const CodebookOptions& options = {});

// Local vectors as the mixture sees them.
Matrix MixtureRows(const Pca& projection, const MatrixView& features);

// Describes a picture of any number of regions by one value for each codeword (Jiang et al.).
// The codewords are the components of a Gaussian mixture of the projected region features.
struct FuzzyCodebook {
  Pca projection;
  GaussianMixture mixture;

  // `features` has one region a row, here and below.
  static FuzzyCodebook Train(const MatrixView& features, const CodebookOptions& options = {},
                             const Job& job = {});

  Eigen::Index Size() const { return mixture.Size(); }

  // Each region's share in each codeword, regions by codewords. Rows sum to 1.
  Matrix Posteriors(const MatrixView& features) const;

  // (sum over the regions of saliency * posterior)^(1/4), at unit length. The root keeps one large
  // region, such as the sky, from outweighing all the others.
  RowVector Memberships(const MatrixView& features, const Vector& saliencies) const;

  void Save(const std::string& name, NamedMatrices& matrices) const;
  static FuzzyCodebook Load(const std::string& name, const NamedMatrices& matrices);
};

}  // namespace akin
