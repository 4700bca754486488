#include "core/search/duplicates/keeper.h"

#include <algorithm>
#include <bit>

namespace akin {

Merit MeritOf(const LinkedPicture& picture) {
  const Picture& facts = picture.picture;
  Merit merit;
  merit.values[Merit::kMostPixels] = std::int64_t{facts.width} * facts.height;
  merit.values[Merit::kOnline] = facts.offline ? 0 : 1;
  merit.values[Merit::kDated] = facts.dated ? 1 : 0;
  merit.values[Merit::kLargestFile] = facts.file_size;
  merit.values[Merit::kOldestFile] = -facts.modified / 1'000'000'000;
  merit.values[Merit::kShortestName] = -std::ssize(facts.path.filename().native());
  merit.values[Merit::kShortestPath] = -std::ssize(facts.path.native());
  return merit;
}

int SignsOfEditing(const CopyGraph& graph, const LinkedPicture& picture) {
  Differences signs = 0;
  for (const CopyGraph::Link& link : graph.LinksOf(picture)) {
    signs |= Reversed(link.verdict.differences) & (kCropped | kMarked | kFramed | kGrey);
  }
  return std::popcount(signs);
}

std::string_view ReasonToKeep(const Merit& keeper, const Merit& runner_up) {
  static constexpr std::array<std::string_view, Merit::kCriteria + 1> kReasons = {
      "It shows the fewest signs of editing.",
      "It is the sharpest.",
      "It has the most pixels.",
      "Its drive is connected.",
      "It has the date it was taken.",
      "It is the largest file at that size, so probably the least compressed.",
      "It is the oldest file.",
      "It has the shortest name.",
      "It has the shortest path.",
      "Nothing sets them apart; it comes first by name."};
  return kReasons[std::ranges::mismatch(keeper.values, runner_up.values).in1 -
                  keeper.values.begin()];
}

}  // namespace akin
