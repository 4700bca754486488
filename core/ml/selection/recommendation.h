#pragma once

#include <span>
#include <string>
#include <vector>

#include "core/base/job.h"
#include "core/base/types.h"

namespace akin {

struct FamilyRows;

// Where the training classes came from.
enum class LabelSource { kNone, kFolders, kCsv, kPastSearches, kKeywords };

struct FamilyRating {
  FamilyIndex family = 0;
  // The three criteria, each scaled over the families from 0 (worst) to 1 (best).
  float mutual_information = 0;
  float inner_cluster_relation = 0;
  float class_correlation = 0;
  float vote = 0;    // Their sum (Eq. 15).
  float weight = 0;  // What search starts from; the weights sum to 1.
  bool recommended = false;
};

struct Recommendation {
  std::vector<FamilyRating> families;  // Best vote first.
  LabelSource source = LabelSource::kNone;
  std::string basis;  // A plain sentence on what it went by.
};

// The others share its weight.
void RemoveFamily(Recommendation& recommendation, FamilyIndex family);

// Recommend needs no more pictures than this.
inline constexpr std::size_t kRecommendationSampleSize = 2000;

// Each family's rows (see vote.h) are its signatures of the same pictures, in random order: of unit
// length, or zero where missing. The weights are for the similarity sum_f weight_f (a_f . b_f).
// `classes` holds each row's class from 0, or -1; it is empty without labels. Labels are followed
// only if that helps on labels held back, and the result's source is kNone otherwise.
Recommendation Recommend(std::span<const FamilyRows> families, std::span<const int> classes = {},
                         LabelSource source = LabelSource::kNone, const Job& job = {});

}  // namespace akin
