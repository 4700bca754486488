#include "core/search/duplicates/hits.h"

#include <algorithm>
#include <set>

#include "core/search/duplicates/stacks.h"

namespace akin {
namespace {

bool IsEligible(const Round& round, PictureId picture) {
  const std::optional<TableRow> row = round.index.Table().Find(picture);
  return row && round.eligible[*row];
}

}  // namespace

std::vector<Hit> EligibleCopies(const Round& round, const Job& job) {
  std::vector<Hit> copies;
  for (const auto& [picture, of] : round.index.Copies().CopiesOfQuery(round.request, job)) {
    if (!IsEligible(round, picture)) continue;
    copies.push_back({.picture = picture, .score = 1, .copy_of = of});
  }
  return copies;
}

std::vector<Hit> LeadAndFold(const Round& round, const std::vector<Hit>& copies,
                             const std::vector<Hit>& ranked) {
  std::vector<Hit> hits = copies;
  std::vector<PictureId> pictures = PicturesOf(copies);
  const std::set leading(pictures.begin(), pictures.end());
  for (const Hit& hit : ranked) {
    if (leading.contains(hit.picture)) continue;
    hits.push_back(hit);
    pictures.push_back(hit.picture);
  }
  if (!round.request.fold) return hits;

  const StackOptions options{.admits = [&](PictureId id) { return IsEligible(round, id); },
                             .fixed_covers = copies.size()};
  std::vector<Hit> folded;
  for (Stack& stack : FoldIntoStacks(round.index.Copies().Graph(), pictures, options)) {
    Hit& hit = folded.emplace_back(hits[stack.position]);
    if (hit.picture != stack.cover) hit = {stack.cover, hit.score};
    hit.stacked = std::move(stack.stacked);
  }
  return folded;
}

}  // namespace akin
