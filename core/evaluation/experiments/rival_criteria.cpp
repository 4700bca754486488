#include "core/evaluation/experiments/rival_criteria.h"

#include <algorithm>
#include <cmath>
#include <vector>

#include "core/ml/selection/criteria.h"
#include "core/ml/selection/vote.h"

namespace akin {
namespace {

using Eigen::Index;

constexpr Index kDiversityBins = 10;

Matrix Centred(const MatrixView& rows) { return rows.rowwise() - rows.colwise().mean(); }

// The sum over the columns of the entropy of their histograms.
double MarginalEntropy(const MatrixView& rows, const RowVector& low, const RowVector& width) {
  Matrix shares = Matrix::Zero(rows.cols(), kDiversityBins);
  for (const auto& row : rows.rowwise()) {
    for (Index j = 0; j < rows.cols(); ++j) {
      const auto bin = static_cast<Index>((row[j] - low[j]) / width[j]);
      shares(j, std::min(bin, kDiversityBins - 1)) += 1 / static_cast<float>(rows.rows());
    }
  }
  return -(shares.array() * shares.array().max(1e-12F).log()).sum();
}

}  // namespace

Compactness MeasureCompactness(const MatrixView& rows, std::span<const int> classes) {
  Compactness sums;
  for (const Matrix& members : SplitByClass(rows, classes)) {
    const Vector squares = Centred(members).rowwise().squaredNorm();
    const PairDistances pairs = MeasurePairDistances(members);
    sums.scatter += squares.sum();
    sums.extent += pairs.mean + pairs.deviation + std::sqrt(squares.maxCoeff());
    sums.covariance += squares.mean() * members.rows() / rows.rows();
  }
  return sums;
}

double ClassSeparability(const MatrixView& rows, std::span<const int> classes) {
  Matrix within = Matrix::Zero(rows.cols(), rows.cols());
  Matrix between = within;
  for (const Matrix& members : SplitByClass(rows, classes)) {
    const Matrix centred = Centred(members);
    const RowVector offset = members.colwise().mean() - rows.colwise().mean();
    within += TransposedTimes(centred, centred);
    between += members.rows() * TransposedTimes(offset, offset);
  }
  // Histograms have bins that no picture fills.
  within.diagonal().array() += 1e-4F * (within + between).diagonal().mean() + 1e-12F;
  return InvertPositiveDefinite(within).cwiseProduct(between).sum();
}

// I(X; Y) = H(X) - H(X | Y)
double MarginalDiversity(const MatrixView& rows, std::span<const int> classes) {
  const RowVector low = rows.colwise().minCoeff();
  const RowVector width = ((rows.colwise().maxCoeff() - low) / kDiversityBins).cwiseMax(1e-12F);
  double diversity = MarginalEntropy(rows, low, width);
  for (const Matrix& members : SplitByClass(rows, classes)) {
    diversity -= MarginalEntropy(members, low, width) * members.rows() / rows.rows();
  }
  return diversity;
}

int PerformanceValue(const RowVector& scores, const RowVector& precisions) {
  const Index count = scores.size();
  const Index total = count * (count + 1) / 2;  // Eq. 17's weights are these, scaled to sum to 1.
  return std::lround(RankWeights(scores).dot(RankWeights(precisions)) * total * total);
}

// PV runs evenly from lists in opposite order to lists in the same order.
double RankCorrelation(const RowVector& scores, const RowVector& precisions) {
  const auto n = static_cast<double>(scores.size());
  const double same = n * (n + 1) * (2 * n + 1) / 6;
  const double opposite = n * (n + 1) * (n + 2) / 6;
  return 2 * (PerformanceValue(scores, precisions) - opposite) / (same - opposite) - 1;
}

}  // namespace akin
