#include "core/codebook/pca.h"

#include <algorithm>
#include <cmath>

namespace akin {

Matrix Pca::Project(const MatrixView& rows) const {
  return DotProducts(rows.rowwise() - mean, basis);
}

void Pca::Save(const std::string& name, NamedMatrices& matrices) const {
  matrices[name + ".mean"] = mean;
  matrices[name + ".basis"] = basis;
}

Pca Pca::Load(const std::string& name, const NamedMatrices& matrices) {
  return {matrices.at(name + ".mean"), matrices.at(name + ".basis")};
}

Pca FitPca(const MatrixView& rows, const PcaOptions& options) {
  Pca pca{RowVector::Zero(rows.cols()), Matrix::Zero(options.size, rows.cols())};
  if (rows.rows() == 0) return pca;
  pca.mean = rows.colwise().mean();
  const Matrix centred = (rows.rowwise() - pca.mean) / std::sqrt(static_cast<float>(rows.rows()));

  // X^T X and X X^T share their eigenvalues, so solve the smaller.
  const bool few_rows = rows.rows() < rows.cols();
  EigenPairs pairs = LargestEigenPairs(
      few_rows ? DotProducts(centred, centred) : TransposedTimes(centred, centred), options.size);
  if (few_rows) {
    pairs.vectors = Multiply(pairs.vectors, centred);
    NormaliseRows(pairs.vectors);
  }
  if (pairs.values.size() == 0) return pca;

  // Whitening would blow rounding noise up to the size of real directions.
  const float noise = std::max(1e-6F * pairs.values[0], 1e-10F * pca.mean.squaredNorm());
  for (Eigen::Index i = 0; i < pairs.values.size() && pairs.values[i] > noise; ++i) {
    pca.basis.row(i) = pairs.vectors.row(i) / std::pow(pairs.values[i], options.whitening);
  }
  return pca;
}

}  // namespace akin
