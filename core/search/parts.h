#pragma once

#include <vector>

#include "core/search/round.h"

namespace akin {

// For every row of the table, how well some of its regions match those of the parts that are asked
// for: about 0 for a random picture, and 1 if it has the very same.
std::vector<float> MatchParts(const Round& round, const Job& job);

// How much each of a picture's regions speaks for it, from 0 to 1.
std::vector<float> RegionsThatCount(const Round& round, TableRow row);

}  // namespace akin
