#include "core/ml/codebook/pca.h"

#include <algorithm>
#include <cmath>

namespace akin {
namespace {

// The largest eigenvalues of X^T X, with their vectors.
EigenPairs PrincipalAxes(const Matrix& x, Eigen::Index count) {
  const Eigen::Index searched = count + 32;
  if (std::min(x.rows(), x.cols()) > 4 * searched) {
    // Subspace iteration (Halko and others, 2011), started from rows spread over the data.
    Matrix span = x(Eigen::seqN(0, searched, x.rows() / searched), Eigen::all);
    for (int step = 0; step < 3; ++step) span = Orthonormalise(Multiply(DotProducts(span, x), x));
    const Matrix reduced = DotProducts(x, span);
    EigenPairs pairs = LargestEigenPairs(TransposedTimes(reduced, reduced), count);
    pairs.vectors = Multiply(pairs.vectors, span);
    return pairs;
  }
  if (x.rows() >= x.cols()) return LargestEigenPairs(TransposedTimes(x, x), count);
  // X X^T has the same eigenvalues, and is smaller.
  EigenPairs pairs = LargestEigenPairs(DotProducts(x, x), count);
  pairs.vectors = Multiply(pairs.vectors, x);
  NormaliseRows(pairs.vectors);
  return pairs;
}

}  // namespace

Matrix Pca::Project(const MatrixView& rows) const {
  return DotProducts(rows.rowwise() - mean, basis);
}

// The projection stretches each of its directions, so this one is shrunk along it by as much.
RowVector Pca::ProjectDirection(const RowVector& direction) const {
  const RowVector stretches = basis.rowwise().squaredNorm().cwiseMax(1e-12F);
  return DotProducts(direction, basis).cwiseQuotient(stretches);
}

void Pca::Save(const std::string& name, NamedMatrices& matrices) const {
  matrices[name + ".mean"] = mean;
  matrices[name + ".basis"] = basis;
}

Pca Pca::Load(const std::string& name, const NamedMatrices& matrices) {
  return {matrices.at(name + ".mean"), matrices.at(name + ".basis")};
}

Pca FitStandardisation(const MatrixView& rows) {
  constexpr float kLeastDeviation = 1e-3F;
  const RowVector mean = rows.colwise().mean();
  const RowVector variances = (rows.rowwise() - mean).array().square().colwise().mean();
  const RowVector scales =
      (rows.cols() * (variances.array() + kLeastDeviation * kLeastDeviation)).rsqrt();
  return {mean, scales.asDiagonal()};
}

Pca FitPca(const MatrixView& rows, const PcaOptions& options) {
  Pca pca{RowVector::Zero(rows.cols()), Matrix::Zero(options.size, rows.cols())};
  if (rows.rows() == 0) return pca;
  pca.mean = rows.colwise().mean();
  const Matrix centred = (rows.rowwise() - pca.mean) / std::sqrt(static_cast<float>(rows.rows()));

  const EigenPairs pairs = PrincipalAxes(centred, options.size);
  if (pairs.values.size() == 0) return pca;

  // Whitening would blow rounding noise up to the size of real directions.
  const float noise = std::max(1e-6F * pairs.values[0], 1e-10F * pca.mean.squaredNorm());
  for (Eigen::Index i = 0; i < pairs.values.size() && pairs.values[i] > noise; ++i) {
    pca.basis.row(i) = pairs.vectors.row(i) / std::pow(pairs.values[i], options.whitening);
  }
  return pca;
}

}  // namespace akin
