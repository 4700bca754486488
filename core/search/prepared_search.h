#pragma once

#include <memory>

#include "core/base/job.h"
#include "core/search/result.h"

namespace akin {

class SearchIndex;
struct SearchOptions;

// One request, learned once. Its results, questions and explanations all come from that one
// ranking. Any thread may use it, and cancelling one call does not harm the others.
class PreparedSearch {
 public:
  PreparedSearch(std::shared_ptr<const SearchIndex> index, const SearchRequest& request,
                 const SearchOptions& options, const Job& job);
  ~PreparedSearch();

  // The best `top`. A shorter list is the start of a longer one.
  SearchResult Results(std::size_t top, const Job& job = {}) const;

  // The pictures whose marks would teach most, best first: those that the search is least sure of.
  std::vector<Hit> Questions(std::size_t count, const Job& job = {}) const;

  // Throws Error if the picture cannot be searched yet.
  Explanation Explain(PictureId picture) const;

 private:
  struct State;

  std::unique_ptr<const State> state_;
};

}  // namespace akin
