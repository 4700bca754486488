#include "core/ml/selection/criteria.h"

#include <algorithm>
#include <cmath>
#include <map>

#include "core/ml/codebook/pca.h"

namespace akin {

using Eigen::Index;

std::vector<Matrix> SplitByClass(const MatrixView& rows, std::span<const int> classes) {
  std::map<int, std::vector<Index>> members;
  for (Index i = 0; i < rows.rows(); ++i) members[classes[i]].push_back(i);
  std::vector<Matrix> groups;
  groups.reserve(members.size());
  for (const auto& [label, positions] : members) groups.emplace_back(rows(positions, Eigen::all));
  return groups;
}

Matrix WithUnitVariance(const MatrixView& rows) {
  if (rows.size() == 0) return rows;
  const RowVector mean = rows.colwise().mean();
  const float variance = (rows.rowwise() - mean).rowwise().squaredNorm().mean();
  return variance > 1e-8F * mean.squaredNorm() ? Matrix(rows / std::sqrt(variance)) : Matrix(rows);
}

Matrix SquaredDistances(const MatrixView& a, const MatrixView& b) {
  const RowVector centre = b.colwise().mean();  // Keeps the squares from cancelling.
  const Matrix from = a.rowwise() - centre;
  const Matrix to = b.rowwise() - centre;
  Matrix distances = DotProducts(from, to);
  const RowVector lengths = to.rowwise().squaredNorm();
  for (Index i = 0; i < a.rows(); ++i) {
    const float length = from.row(i).squaredNorm();
    distances.row(i) = (lengths.array() + length - 2 * distances.row(i).array()).max(0);
  }
  return distances;
}

// I = psi(N) + mean(psi(k) - psi(N_class) - psi(m)): within the distance to a row's third nearest
// classmate lie k classmates and m rows of any class. For whole numbers psi(n) = H(n - 1) - gamma.
double MutualInformation(const MatrixView& rows, std::span<const int> classes) {
  constexpr std::size_t kNeighbours = 3;
  const Index count = rows.rows();
  if (count < 2) return 0;
  std::vector<double> psi(count + 1);
  for (Index n = 1; n < count; ++n) psi[n + 1] = psi[n] + 1.0 / static_cast<double>(n);

  const Matrix distances = SquaredDistances(rows, rows);
  double sum = 0;
  std::vector<float> classmates;
  for (Index i = 0; i < count; ++i) {
    classmates.clear();
    for (Index j = 0; j < count; ++j) {
      if (j != i && classes[j] == classes[i]) classmates.push_back(distances(i, j));
    }
    if (classmates.empty()) continue;
    const auto last = classmates.begin() + std::min(kNeighbours, classmates.size()) - 1;
    std::ranges::nth_element(classmates, last);
    const float radius = std::max(*last, distances(i, i)) + 1e-6F;  // Copies tie.
    const auto k = std::ranges::count_if(classmates, [&](float d) { return d <= radius; });
    const Index m = (distances.row(i).array() <= radius).count() - 1;
    sum += psi[count] + psi[k] - psi[classmates.size() + 1] - psi[m];
  }
  return std::max(0.0, sum / static_cast<double>(count));
}

PairDistances MeasurePairDistances(const MatrixView& rows) {
  const auto pairs = static_cast<double>(rows.rows() * (rows.rows() - 1));
  if (pairs == 0) return {};
  Matrix squares = SquaredDistances(rows, rows);
  squares.diagonal().setZero();
  const double mean = squares.cwiseSqrt().cast<double>().sum() / pairs;
  return {mean, std::sqrt(std::max(0.0, squares.cast<double>().sum() / pairs - mean * mean))};
}

double InnerClusterRelation(const MatrixView& rows, std::span<const int> classes) {
  double sum = 0;
  for (const Matrix& members : SplitByClass(rows, classes)) {
    const double distance = MeasurePairDistances(members).mean;
    if (distance < 1e-4) continue;
    // For pi = e1 X to be a feature vector, e1 must weigh the members.
    RowVector e1 = FitPca(members.transpose(), {.size = 1}).basis;
    if (e1.isZero()) continue;
    e1 /= std::copysign(e1.cwiseAbs().sum(), e1.sum());
    sum += (Multiply(e1, members) - members.colwise().mean()).cwiseAbs2().mean() / distance;
  }
  return sum;
}

double ClassCorrelation(const MatrixView& rows, std::span<const int> classes) {
  const std::vector<Matrix> groups = SplitByClass(rows, classes);
  Matrix means(groups.size(), rows.cols());
  for (Index i = 0; i < means.rows(); ++i) {
    means.row(i) = groups[i].colwise().mean();
    means.row(i).array() -= means.row(i).mean();
  }
  NormaliseRows(means);
  const Matrix correlations = DotProducts(means, means).cwiseAbs();
  return (correlations.sum() - correlations.trace()) / 2;
}

}  // namespace akin
