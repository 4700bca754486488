#include "core/pipeline/keywords/suggestions.h"

#include <algorithm>
#include <cmath>

#include "core/search/searcher.h"
#include "core/store/keywords/taught_keywords.h"

namespace akin {

std::vector<PictureId> LikelyPictures(const Collection& collection, const Searcher& searcher,
                                      const std::string& keyword, const Job& job) {
  const SearchRequest request = RequestForKeyword(collection, keyword, searcher.SizeForWords() > 0);
  if (request.query.empty() || searcher.Size() == 0) return {};
  const auto search = searcher.Prepare(request, job);
  for (std::size_t top = 200;; top *= 4) {
    const SearchResult result = search->Results(top, job);
    // The cut-off lies among the first few hundred, and a common keyword fits many more.
    const auto likelier_than_not = static_cast<std::size_t>(
        std::ranges::count_if(result.hits, [](const Hit& hit) { return hit.score > 0.5F; }));
    const std::size_t count = std::max(result.likely_matches, likelier_than_not);
    if (count < top) return PicturesOf(std::span(result.hits).first(count));
  }
}

MatchesLeft EstimateMatchesLeft(std::span<const Hit> results) {
  constexpr float kStillLikely = 0.1F;
  results = results.first(std::min(results.size(), MatchesLeft::kResultsCounted));
  float expected = 0;
  for (const Hit& hit : results) expected += hit.score * static_cast<float>(1 + hit.stacked.size());
  return {static_cast<std::size_t>(std::lround(expected)),
          results.size() == MatchesLeft::kResultsCounted && results.back().score >= kStillLikely};
}

void UpdateSuggestions(Collection& collection, const Job& job) {
  const std::vector<std::string> keywords = KeywordsToSuggestAnew(collection);
  if (keywords.empty()) return;
  const std::int64_t revision = CollectionRevision(collection);
  const Searcher searcher(collection.File());
  for (const std::string& keyword : keywords) {
    std::vector<PictureId> likely;
    try {
      likely = LikelyPictures(collection, searcher, keyword, job);
    } catch (const Error&) {
      continue;  // Its model may be missing. The former suggestions stand until the next update.
    }
    StoreSuggestions(collection, keyword, likely, revision);
  }
}

}  // namespace akin
