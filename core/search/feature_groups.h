#pragma once

#include <optional>
#include <span>
#include <vector>

#include "core/ml/selection/recommendation.h"
#include "core/search/result.h"

// The feature families in the few groups that a photographer thinks in.
namespace akin {

struct FamilyState {
  FamilyRating rating;
  float weight = 0;  // What the search starts from, on the scale of FamilyRating::weight.
  float share = 0;   // Of the score, after learning.
};

struct GroupState {
  FeatureGroup group = FeatureGroup::kSubject;
  std::vector<FamilyState> families;  // Best rated first; never empty.
  float weight = 0;                   // The sums of theirs.
  float share = 0;
};

float StartingWeight(const FamilyRating& rating, const Weighting& weighting);

// The groups that have a family in use, in the order of FeatureGroup.
std::vector<GroupState> GroupFamilies(const Recommendation& recommendation,
                                      const Weighting& weighting,
                                      std::span<const FamilyShare> shares = {});

// Custom weights that differ only in this family, or in this group, whose families keep their
// proportions.
Weighting WithFamilyWeight(const Recommendation& recommendation, const Weighting& weighting,
                           FamilyIndex family, float weight);
Weighting WithGroupWeight(const Recommendation& recommendation, const Weighting& weighting,
                          FeatureGroup group, float weight);

// "Same colours" and its like: all other groups are left out.
Weighting OnlyGroup(const Recommendation& recommendation, FeatureGroup group);
std::optional<FeatureGroup> SoleGroupOf(const Weighting& weighting);

// How the shares differ from the weights that the search started from.
struct WeightShift {
  FeatureGroup leading = FeatureGroup::kSubject;  // The largest share.
  std::optional<FeatureGroup> second;             // If its share is at least half of that.
  std::optional<FeatureGroup> gained;             // The most, if by a tenth of the whole or more.
  std::optional<FeatureGroup> lost;
};

WeightShift ShiftOf(std::span<const GroupState> groups);  // There must be one.

}  // namespace akin
