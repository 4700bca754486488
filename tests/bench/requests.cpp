#include "tests/bench/requests.h"

#include <algorithm>

#include "core/store/catalogue.h"

namespace akin::bench {

std::vector<SearchRequest> MarkedRequests(const Collection& collection, const Searcher& searcher,
                                          std::size_t count, std::size_t marks) {
  const std::vector<PictureId> pictures = PicturesPassing(collection, {});
  const auto folder_of = [&](PictureId id) {
    return LoadPicture(collection, id)->path.parent_path();
  };
  std::vector<SearchRequest> requests(count);
  for (std::size_t i = 0; i < count; ++i) {
    SearchRequest& request = requests[i];
    const PictureId query = pictures[i * (pictures.size() - 1) / count];
    const std::filesystem::path folder = folder_of(query);
    request.query = {{query}};
    std::vector<Example> same;
    std::vector<Example> other;
    for (const Hit& hit : searcher.Search({.query = request.query, .top = 5000}).hits) {
      (folder_of(hit.picture) == folder ? same : other).push_back({hit.picture});
    }
    const std::size_t relevant = std::min(same.size(), marks / 2);
    for (std::size_t k = 0; k < relevant; ++k) {
      request.relevant.push_back(same[k * same.size() / relevant]);
    }
    other.resize(std::min(other.size(), marks - relevant));
    request.irrelevant = std::move(other);
  }
  return requests;
}

double Overlap(const SearchResult& a, const SearchResult& b) {
  const auto shared = std::ranges::count_if(a.hits, [&](const Hit& hit) {
    return std::ranges::count(b.hits, hit.picture, &Hit::picture) > 0;
  });
  return static_cast<double>(shared) / static_cast<double>(a.hits.size());
}

}  // namespace akin::bench
