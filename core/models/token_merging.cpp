#include "core/models/token_merging.h"

#include <algorithm>
#include <limits>
#include <numeric>

namespace akin {
namespace {

using Eigen::Index;

// For each token, the earlier one that it joins, or itself. Greedy: the cheapest free pair is next.
std::vector<Index> CheapestPairs(Matrix costs, Index count) {
  constexpr float kTaken = std::numeric_limits<float>::infinity();
  costs.diagonal().setConstant(kTaken);
  Vector least = costs.rowwise().minCoeff();  // Too low once a row's partner is taken.
  const auto take = [&](Index token) {
    costs.col(token).setConstant(kTaken);
    least[token] = kTaken;
  };
  take(0);
  std::vector<Index> partners(costs.rows());
  std::ranges::iota(partners, 0);
  for (Index a = 0, b = 0; count > 0 && least.minCoeff(&a) < kTaken;) {
    if (const float cost = costs.row(a).minCoeff(&b); cost > least[a]) {
      least[a] = cost;
      continue;
    }
    partners[std::max(a, b)] = std::min(a, b);
    take(a);
    take(b);
    --count;
  }
  return partners;
}

}  // namespace

MergingTokens::MergingTokens(Matrix input)
    : rows(std::move(input)), sizes(Vector::Ones(rows.rows())), owners(rows.rows()) {
  std::ranges::iota(owners, 0);
}

void MergingTokens::Merge(Index count) {
  if (count == 0) return;
  Matrix units = rows;
  NormaliseRows(units);
  Matrix costs = Gram(units);
  const Eigen::RowVectorXf inverses = sizes.cwiseInverse();
  for (Index i = 0; i < costs.rows(); ++i) {
    costs.row(i) = (1 - costs.row(i).array()) / (inverses.array() + inverses[i]);
  }
  const std::vector<Index> partners = CheapestPairs(std::move(costs), count);
  std::vector<Index> kept;
  std::vector<Index> new_rows(partners.size());
  for (Index i = 0; i < rows.rows(); ++i) {
    const Index partner = partners[i];
    if (partner == i) {
      new_rows[i] = std::ssize(kept);
      kept.push_back(i);
      continue;
    }
    new_rows[i] = new_rows[partner];
    sizes[partner] += sizes[i];
    rows.row(partner) += sizes[i] / sizes[partner] * (rows.row(i) - rows.row(partner));
  }
  rows = rows(kept, Eigen::all).eval();
  sizes = sizes(kept).eval();
  for (Index& owner : owners) owner = new_rows[owner];
}

}  // namespace akin
