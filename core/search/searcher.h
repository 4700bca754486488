#pragma once

#include <filesystem>
#include <memory>
#include <vector>

#include "core/search/request.h"
#include "core/search/result.h"
#include "core/selection/recommendation.h"

namespace akin {

// Answers searches on a collection as it was when this was made; make another after indexing or
// after a new recommendation. The window, the command line and evaluation all search through it.
// Any thread may call it. Bad requests throw Error.
class Searcher {
 public:
  explicit Searcher(const std::filesystem::path& collection_file);
  ~Searcher();

  // How many pictures can be found.
  std::size_t Size() const;

  // The families in use, with the weights that a search starts from. Empty if Size() is 0.
  const Recommendation& Advice() const;

  SearchResult Search(const SearchRequest& request) const;
  Explanation Explain(const SearchRequest& request, PictureId picture) const;

  // The regions that are most typical of a codeword, best first.
  std::vector<RegionOfPicture> ExampleRegions(int codeword, std::size_t count) const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace akin
