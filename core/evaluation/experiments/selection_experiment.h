#pragma once

#include <string_view>
#include <vector>

#include "core/evaluation/experiments/weighted_retrieval.h"
#include "core/evaluation/testbed.h"

// Guldogan and Gabbouj, section 4: features are judged on a few classes and searched with on all.
namespace akin {

struct SelectionOptions {
  int training_classes = 10;  // Evenly spaced over the classes.
  RetrievalOptions retrieval;
};

// A figure measured on all pictures, and on only the classes that training did not see.
template <typename T>
struct AllAndUnseen {
  T all{};
  T unseen{};
};

struct FeatureOutcome {
  FamilyRating recommendation;  // With Eq. 17's weight, and recommended by the cut of section 3.1.
  AllAndUnseen<float> precision;
  // Of as many features as this one's rank, with equal weights (Figure 6).
  AllAndUnseen<float> best_by_vote;
  AllAndUnseen<float> best_by_mmd;
};

struct CriterionOutcome {
  std::string_view name;
  AllAndUnseen<int> performance_value;
  AllAndUnseen<double> rank_correlation;  // With the single features' precisions.
};

struct WeightingOutcome {
  std::string_view name;
  AllAndUnseen<float> precision;
};

struct SelectionOutcome {
  std::string_view features_name;
  std::vector<FeatureOutcome> features;  // Best vote first.
  std::vector<CriterionOutcome> criteria;
  std::vector<WeightingOutcome> weightings;
};

// On the paper's thirteen features, on its nine colour histograms, and on the signatures that
// search uses, there also with the weights that it starts from. Throws Error unless there are two
// classes more than are trained on.
std::vector<SelectionOutcome> RunSelectionExperiments(const Testbed& testbed,
                                                      const SelectionOptions& options,
                                                      const Job& job);

}  // namespace akin
