#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "core/search/duplicates/copy_graph.h"

namespace akin {

// What makes one of several duplicates the one to keep. Earlier criteria decide first, and more is
// better.
struct Merit {
  enum Criterion {
    kLeastEdited,
    kSharpest,
    kMostPixels,
    kOnline,
    kDated,
    kLargestFile,
    kOldestFile,
    kShortestName,
    kShortestPath,
    kCriteria,
  };
  std::array<std::int64_t, kCriteria> values{};

  auto operator<=>(const Merit&) const = default;
};

// With 0 for the first two criteria, which depend on the group.
Merit MeritOf(const LinkedPicture& picture);

// How many signs of editing a picture shows beside those that it is linked to.
int SignsOfEditing(const CopyGraph& graph, const LinkedPicture& picture);

// A sentence for the user, on the first criterion that sets the keeper above the next best.
std::string_view ReasonToKeep(const Merit& keeper, const Merit& runner_up);

}  // namespace akin
