#pragma once

#include <span>
#include <vector>

#include "core/base/job.h"
#include "core/ml/selection/vote.h"

// Weights w for the similarity sum_f w_f (a_f . b_f). Unlike Eq. 17's, they count only once what
// several families say alike. They are never negative and sum to 1.
namespace akin {

// Each family's similarity of some query pictures to all pictures.
class SimilarityTable {
 public:
  SimilarityTable(std::span<const FamilyRows> families, std::vector<Eigen::Index> queries);

  const std::vector<Eigen::Index>& Queries() const { return queries_; }
  Eigen::Index Pictures() const { return pictures_; }

  // Families by pairs, query after query. A query's similarity to itself is 0.
  const Matrix& Pairs() const { return pairs_; }

  // Queries by pictures. A query comes last in its own row.
  Matrix Weighted(const RowVector& weights) const;

  // For each query, the share of its class among the `count` most similar other pictures.
  Vector Precisions(const RowVector& weights, std::span<const int> classes,
                    Eigen::Index count) const;

 private:
  std::vector<Eigen::Index> queries_;
  Eigen::Index pictures_;
  Matrix pairs_;
};

// From the pictures alone.
RowVector WeighWithoutLabels(std::span<const FamilyRows> families);

// Moves `start`, whose weights are positive, so that each query's classmates come first. Pictures
// of class -1 count as of other classes.
RowVector WeighByLabels(const SimilarityTable& table, std::span<const int> classes,
                        const RowVector& start, const Job& job);

}  // namespace akin
