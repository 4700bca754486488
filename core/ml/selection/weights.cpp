#include "core/ml/selection/weights.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

namespace akin {
namespace {

using Eigen::Index;

constexpr Index kQueriesWithoutLabels = 200;
constexpr float kLeastWeight = 0.1F;  // Shared equally, so that marks can raise any family.
constexpr float kLeastCorrelation = 0.1F;
// That a pretrained model's likeness means the same subject cannot be seen without labels.
constexpr float kPretrainedAdvantage = 8;

// The w >= 0 that minimises w A w / 2 - b w, by coordinate descent. A's diagonal is positive.
RowVector SolveNonNegative(const Matrix& a, const RowVector& b) {
  RowVector w = RowVector::Zero(b.size());
  for (int sweep = 0; sweep < 200; ++sweep) {
    for (Index i = 0; i < w.size(); ++i) {
      w[i] = std::max(0.0F, w[i] + (b[i] - a.row(i).dot(w)) / a(i, i));
    }
  }
  return w;
}

// The gradient of sum over queries q of ln sum_j e^s_qj - 2 ln sum_{j in q's class} e^(s_qj / 2).
// Without the 2 that is neighbourhood components analysis, which is content with one near
// classmate; a page of results needs many.
RowVector Gradient(const SimilarityTable& table, const Matrix& classmates,
                   const RowVector& weights) {
  Matrix roots = table.Weighted(weights / 2);
  for (auto row : roots.rowwise()) row = (row.array() - row.maxCoeff()).max(-20);
  Exponentiate(Values(roots));
  for (Index i = 0; i < roots.rows(); ++i) {
    auto row = roots.row(i).array();
    const auto same = classmates.row(i).array();
    const float all = row.square().sum();
    const float wanted = (row * same).sum();
    row = row.square() / all - row * same / wanted;
  }
  return DotProducts(AsRow(Values(roots)), table.Pairs());
}

}  // namespace

SimilarityTable::SimilarityTable(std::span<const FamilyRows> families, std::vector<Index> queries)
    : queries_(std::move(queries)),
      pictures_(families.front().rows.rows()),
      pairs_(families.size(), queries_.size() * pictures_) {
  for (Index f = 0; f < pairs_.rows(); ++f) {
    const Matrix& rows = families[f].rows;
    Matrix products = DotProducts(rows(queries_, Eigen::all), rows);
    for (Index i = 0; i < products.rows(); ++i) products(i, queries_[i]) = 0;
    pairs_.row(f) = AsRow(Values(products));
  }
}

Matrix SimilarityTable::Weighted(const RowVector& weights) const {
  Matrix sums = Matrix::Map(Multiply(weights, pairs_).data(), std::ssize(queries_), pictures_);
  for (Index i = 0; i < sums.rows(); ++i) sums(i, queries_[i]) = -2 * weights.sum();
  return sums;
}

Vector SimilarityTable::Precisions(const RowVector& weights, std::span<const int> classes,
                                   Index count) const {
  count = std::min(count, pictures_ - 1);
  const Matrix sums = Weighted(weights);
  Vector precisions = Vector::Zero(sums.rows());
  std::vector<Index> order(pictures_);
  for (Index i = 0; i < sums.rows(); ++i) {
    std::iota(order.begin(), order.end(), 0);
    std::ranges::partial_sort(order, order.begin() + count,
                              [&](Index a, Index b) { return sums(i, a) > sums(i, b); });
    for (const Index found : std::span(order).first(count)) {
      if (classes[found] == classes[queries_[i]]) precisions[i] += 1.0F / static_cast<float>(count);
    }
  }
  return precisions;
}

// Between unrelated pictures a family's similarity is noise, with covariance C over the families.
// If related pictures raise it by m, the best weights are Fisher's C^-1 m. Without labels, m is
// taken as the square root of the noise's deviation: midway between the same rise for every family
// and the same signal-to-noise ratio.
RowVector WeighWithoutLabels(std::span<const FamilyRows> families) {
  const Index count = std::ssize(families);
  RowVector weights = RowVector::Constant(count, kLeastWeight / static_cast<float>(count));
  std::vector<Index> queries(std::min(kQueriesWithoutLabels, families.front().rows.rows()));
  if (queries.empty()) return weights / weights.sum();
  std::iota(queries.begin(), queries.end(), 0);
  const SimilarityTable table(families, queries);
  const Vector means = table.Pairs().rowwise().mean();
  Matrix covariance =
      DotProducts(table.Pairs(), table.Pairs()) / table.Pairs().cols() - means * means.transpose();
  const RowVector deviations = covariance.diagonal().cwiseMax(1e-8F).cwiseSqrt();

  RowVector present(count);
  RowVector rises(count);
  for (Index f = 0; f < count; ++f) {
    present[f] = families[f].rows.rowwise().squaredNorm().mean();
    // A family that agrees with no other is taken for pure noise.
    RowVector correlations = covariance.row(f).cwiseQuotient(deviations) / deviations[f];
    correlations[f] = 0;
    const float credit = std::min(correlations.maxCoeff() / kLeastCorrelation, 1.0F);
    rises[f] = credit * credit * std::sqrt(deviations[f]) * std::pow(present[f], 1.5F);
  }
  covariance.diagonal() = 1.1F * deviations.cwiseAbs2();
  const RowVector best = SolveNonNegative(covariance, rises);
  if (best.sum() > 0) weights += (1 - kLeastWeight) * best / best.sum();
  for (Index f = 0; f < count; ++f) {
    if (families[f].pretrained) {
      weights[f] *= std::pow(kPretrainedAdvantage, present[f]);
    }
  }
  return weights / weights.sum();
}

RowVector WeighByLabels(const SimilarityTable& table, std::span<const int> classes,
                        const RowVector& start, const Job& job) {
  Matrix classmates(table.Queries().size(), table.Pictures());
  for (Index i = 0; i < classmates.rows(); ++i) {
    for (Index j = 0; j < classmates.cols(); ++j) {
      classmates(i, j) = classes[j] == classes[table.Queries()[i]] ? 1 : 0;
    }
  }
  // Resilient descent on the logarithms: a weight's step grows until its gradient changes sign.
  RowVector weights = 15 * start;
  RowVector steps = RowVector::Constant(start.size(), 0.2F);
  RowVector last = RowVector::Zero(start.size());
  for (int iteration = 0; iteration < 40; ++iteration) {
    job.ThrowIfCancelled();
    const RowVector signs = Gradient(table, classmates, weights).cwiseSign();
    for (Index f = 0; f < weights.size(); ++f) {
      steps[f] = signs[f] * last[f] < 0 ? steps[f] / 2 : std::min(1.2F * steps[f], 0.4F);
      weights[f] = std::min(weights[f] * std::exp(-signs[f] * steps[f]), 50.0F);
    }
    last = signs;
  }
  return weights / weights.sum();
}

}  // namespace akin
