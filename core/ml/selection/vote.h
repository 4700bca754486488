#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "core/base/job.h"
#include "core/base/matrix.h"
#include "core/base/types.h"
#include "core/ml/selection/recommendation.h"

// The majority vote of Guldogan and Gabbouj, section 3.
namespace akin {

// One family's vectors of some pictures, one a row.
struct FamilyRows {
  FamilyIndex family = 0;
  Matrix rows;
  bool pretrained = false;
};

// Each criterion by family, scaled from 0 (worst) to 1 (best).
struct VoteScores {
  RowVector mutual_information;
  RowVector inner_cluster_relation;
  RowVector class_correlation;

  // Eq. 15.
  RowVector Votes() const {
    return mutual_information + inner_cluster_relation + class_correlation;
  }

  // On the family at this position.
  FamilyRating RatingOf(Eigen::Index position, FamilyIndex family, float weight) const;
};

// A family that is the same for every picture gets no vote.
VoteScores Vote(std::span<const FamilyRows> families, std::span<const int> classes,
                const Job& job = {});

// Positions by falling score; ties keep their order.
std::vector<Eigen::Index> BestFirst(const RowVector& scores);

// Section 3.1: how many of the best come before the sharpest drop in votes.
std::size_t CutAtSharpestDrop(const RowVector& votes);

// Eq. 17: weights in proportion to F - rank + 1, summing to 1.
RowVector RankWeights(const RowVector& votes);

}  // namespace akin
