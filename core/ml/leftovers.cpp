#include "core/ml/leftovers.h"

namespace akin {

Matrix ClusterLeftovers(const Matrix& rows, const Matrix& known, Eigen::Index count) {
  constexpr int kIterations = 2;
  const RowVector by_known = DotProducts(known, rows).colwise().maxCoeff();
  Matrix seeds = Matrix::Zero(count, rows.rows());
  RowVector nearest = by_known;
  for (auto seed : seeds.rowwise()) {
    Eigen::Index farthest = 0;
    nearest.minCoeff(&farthest);
    seed[farthest] = 1;
    nearest = nearest.cwiseMax(DotProducts(rows.row(farthest), rows));
  }
  Matrix members = seeds;
  for (int iteration = 0; iteration < kIterations; ++iteration) {
    Matrix centres = Multiply(members, rows);
    NormaliseRows(centres);
    const Matrix cosines = DotProducts(rows, centres);
    members = seeds;
    for (Eigen::Index row = 0, best = 0; row < rows.rows(); ++row) {
      if (cosines.row(row).maxCoeff(&best) > by_known[row]) members(best, row) = 1;
    }
  }
  return members;
}

}  // namespace akin
