#pragma once

#include <string>
#include <vector>

#include "core/features/families.h"

namespace akin {

// Where the training classes came from.
enum class LabelSource { kNone, kFolders, kCsv, kPastSearches };

struct FamilyAdvice {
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
  std::vector<FamilyAdvice> families;  // Best vote first.
  LabelSource source = LabelSource::kNone;
  std::string basis;  // A plain sentence on what it went by.
};

}  // namespace akin
