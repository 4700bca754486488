#pragma once

#include <span>
#include <vector>

#include "core/search/scorer.h"

namespace akin {

// The first `count` hits, with copies, RAW+JPEG pairs and bursts folded under the best of each.
std::vector<Hit> FoldIntoStacks(const SearchIndex& index, std::span<const ScoredRow> ranked,
                                std::size_t count, const Job& job);

// How many rows to rank for `count` hits, if few of them fold.
std::size_t RowsToFold(std::size_t count);

}  // namespace akin
