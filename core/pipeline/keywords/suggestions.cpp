#include "core/pipeline/keywords/suggestions.h"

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
    if (result.likely_matches < top) {
      return PicturesOf(std::span(result.hits).first(result.likely_matches));
    }
  }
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
