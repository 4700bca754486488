#pragma once

#include <span>
#include <string>
#include <vector>

#include "core/base/job.h"
#include "core/base/types.h"
#include "core/store/collection.h"

namespace akin {

class Searcher;
struct Hit;

// The likely matches of a taught keyword among the pictures that the user has not decided on.
std::vector<PictureId> LikelyPictures(const Collection& collection, const Searcher& searcher,
                                      const std::string& keyword, const Job& job = {});

struct MatchesLeft {
  static constexpr std::size_t kResultsCounted = 300;

  std::size_t count = 0;
  bool or_more = false;  // The results that were counted end while they are still likely.
};

// The sum of the chances of the first results. Likely matches alone leave out the many that are
// each unlikely, and the tiny chances of all the rest add up to more than there is.
MatchesLeft EstimateMatchesLeft(std::span<const Hit> results);

// Stores the likely matches as suggestions, for each taught keyword whose pictures or decisions
// have changed.
void UpdateSuggestions(Collection& collection, const Job& job = {});

}  // namespace akin
