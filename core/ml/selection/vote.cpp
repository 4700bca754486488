#include "core/ml/selection/vote.h"

#include <algorithm>
#include <numeric>

#include "core/base/parallel.h"
#include "core/ml/selection/criteria.h"

namespace akin {

using Eigen::Index;

FamilyRating VoteScores::RatingOf(Index position, FamilyIndex family, float weight) const {
  return {.family = family,
          .mutual_information = mutual_information[position],
          .inner_cluster_relation = inner_cluster_relation[position],
          .class_correlation = class_correlation[position],
          .vote = mutual_information[position] + inner_cluster_relation[position] +
                  class_correlation[position],
          .weight = weight};
}

VoteScores Vote(std::span<const FamilyRows> families, std::span<const int> classes,
                const Job& job) {
  std::vector<Index> varying;
  for (Index i = 0; i < std::ssize(families); ++i) {
    const Matrix& rows = families[i].rows;
    if (rows.size() > 0 && !(rows.rowwise() - rows.row(0)).isZero()) varying.push_back(i);
  }
  Matrix merits(3, varying.size());
  ParallelFor(varying.size(), [&](Index i) {
    job.ThrowIfCancelled();
    const Matrix rows = WithUnitVariance(families[varying[i]].rows);
    merits(0, i) = MutualInformation(rows, classes);
    merits(1, i) = -InnerClusterRelation(rows, classes);
    merits(2, i) = -ClassCorrelation(rows, classes);
  });
  const auto scaled = [&](Index criterion) {
    RowVector all = RowVector::Zero(std::ssize(families));
    if (varying.empty()) return all;
    const RowVector above_worst = merits.row(criterion).array() - merits.row(criterion).minCoeff();
    if (above_worst.maxCoeff() > 0) all(varying) = above_worst / above_worst.maxCoeff();
    return all;
  };
  return {scaled(0), scaled(1), scaled(2)};
}

std::vector<Index> BestFirst(const RowVector& scores) {
  std::vector<Index> order(scores.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, [&](Index a, Index b) { return scores[a] > scores[b]; });
  return order;
}

std::size_t CutAtSharpestDrop(const RowVector& votes) {
  const std::vector<Index> order = BestFirst(votes);
  std::size_t cut = order.size();
  float sharpest = 0;
  for (std::size_t i = 1; i < order.size(); ++i) {
    const float drop = votes[order[i - 1]] - votes[order[i]];
    if (drop > sharpest) {
      sharpest = drop;
      cut = i;
    }
  }
  return cut;
}

RowVector RankWeights(const RowVector& votes) {
  RowVector weights(votes.size());
  weights(BestFirst(votes)) = RowVector::LinSpaced(votes.size(), votes.size(), 1);
  return weights / weights.sum();
}

}  // namespace akin
