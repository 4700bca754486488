#pragma once

#include <vector>

#include "core/evaluation/testbed.h"
#include "core/ml/feedback/published_method.h"

// Li, Dai and Xu, section 5.
namespace akin {

struct FeedbackOutcome {
  PublishedOptions method;
  std::vector<RoundFigures> rounds;
  double combined_share = 0;    // Of the selected axes.
  double cpu_milliseconds = 0;  // To learn and to score every picture, in a round with marks.
};

struct CodebookOutcome {
  Eigen::Index size = 0;
  double independent_share = 0;
  bool chosen = false;
  RoundFigures last_round;  // Of `combined-axes`.
};

// Tables 1 and 2: every size that the rule might choose, trained as indexing does it.
std::vector<CodebookOutcome> RunCodebookExperiment(const Testbed& testbed,
                                                   const ProtocolOptions& options, const Job& job);

// Figure 4: parallel and combined axes, few and many, on the collection's own codebook.
std::vector<FeedbackOutcome> RunAxesExperiment(const Testbed& testbed,
                                               const ProtocolOptions& options, const Job& job);

}  // namespace akin
