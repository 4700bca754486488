#pragma once

#include <cstdint>
#include <set>
#include <span>
#include <utility>

#include "core/base/types.h"
#include "core/store/collection.h"

// The user's word that pictures are not duplicates. It goes by their fingerprints, so it outlasts
// moves, new metadata and a new collection.
namespace akin {

using FingerprintPair = std::pair<std::uint64_t, std::uint64_t>;  // The lower first.

// No two of these will be grouped, stacked or called the same photo again.
void MarkNotDuplicates(Collection& collection, std::span<const PictureId> pictures);
void UnmarkNotDuplicates(Collection& collection, std::span<const PictureId> pictures);
void ForgetAllNotDuplicates(Collection& collection);

std::set<FingerprintPair> LoadNotDuplicates(const Collection& collection);
void AddNotDuplicates(Collection& collection, const std::set<FingerprintPair>& pairs);

}  // namespace akin
