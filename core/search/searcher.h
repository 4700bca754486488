#pragma once

#include <filesystem>
#include <memory>

#include "core/ml/selection/recommendation.h"
#include "core/search/example_files.h"
#include "core/search/options.h"
#include "core/search/prepared_search.h"

namespace akin {

// A search takes this many examples at most: query, relevant and irrelevant together.
inline constexpr std::size_t kMostExamples = 2000;

// Answers searches on a collection as it was when this was made; make another after indexing or
// after a new recommendation. The window, the command line and evaluation all search through it.
// Any thread may call it. Bad requests throw Error.
class Searcher {
 public:
  explicit Searcher(const std::filesystem::path& collection_file,
                    const SearchOptions& options = {});

  // How many pictures can be found.
  std::size_t Size() const;
  // How many of them can be found by words.
  std::size_t SizeForWords() const;

  // The families in use, with the weights that a search starts from. Empty if Size() is 0.
  const Recommendation& CurrentRecommendation() const;

  const SearchIndex& Index() const { return *index_; }
  ExampleFiles& Files() const;

  // It stays usable after this searcher is gone.
  std::shared_ptr<const PreparedSearch> Prepare(const SearchRequest& request,
                                                const Job& job = {}) const;
  SearchResult Search(const SearchRequest& request, const Job& job = {}) const {
    return Prepare(request, job)->Results(request.top, job);
  }

  // The regions that are most typical of a codeword, best first.
  std::vector<RegionOfPicture> ExampleRegions(int codeword, std::size_t count) const;

 private:
  std::shared_ptr<const SearchIndex> index_;
  SearchOptions options_;
};

}  // namespace akin
