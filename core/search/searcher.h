#pragma once

#include <filesystem>
#include <memory>
#include <vector>

#include "core/ml/selection/recommendation.h"
#include "core/search/result.h"
#include "core/store/search_request.h"

namespace akin {

class SearchIndex;

// Departures from the default, for measuring what each part earns.
struct SearchOptions {
  bool boost = true;
  bool combine = true;
  bool reweigh = true;
  bool diffuse = true;
  bool first_pass = true;  // Without it, the learner scores every picture.
  int published_axes = 60;
};

// A search takes this many examples at most: query, relevant and irrelevant together.
inline constexpr std::size_t kMostExamples = 2000;

// Answers searches on a collection as it was when this was made; make another after indexing or
// after a new recommendation. The window, the command line and evaluation all search through it.
// Any thread may call it. Bad requests throw Error.
class Searcher {
 public:
  explicit Searcher(const std::filesystem::path& collection_file,
                    const SearchOptions& options = {});
  ~Searcher();

  // How many pictures can be found.
  std::size_t Size() const;

  // Whether every picture has been read by the model that a search by words needs.
  bool KnowsWords() const;

  // The families in use, with the weights that a search starts from. Empty if Size() is 0.
  const Recommendation& CurrentRecommendation() const;

  SearchResult Search(const SearchRequest& request) const;

  // The pictures whose marks would teach most, best first: `top` of those that the search is
  // least sure of.
  std::vector<Hit> Questions(const SearchRequest& request) const;

  Explanation Explain(const SearchRequest& request, PictureId picture) const;

  // The regions that are most typical of a codeword, best first.
  std::vector<RegionOfPicture> ExampleRegions(int codeword, std::size_t count) const;

 private:
  std::unique_ptr<const SearchIndex> index_;
  SearchOptions options_;
};

}  // namespace akin
