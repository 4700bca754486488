#pragma once

#include <vector>

#include "core/search/result.h"
#include "core/search/round.h"

// What copies and stacks do to a search's results.
namespace akin {

// The verified copies of the query that may be results, with a score of 1.
std::vector<Hit> EligibleCopies(const Round& round, const Job& job);

// The copies, and then the other hits. If the request folds, each takes in all eligible pictures of
// its stack, however low they rank.
std::vector<Hit> LeadAndFold(const Round& round, const std::vector<Hit>& copies,
                             const std::vector<Hit>& ranked);

}  // namespace akin
