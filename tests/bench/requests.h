#pragma once

#include <vector>

#include "core/search/searcher.h"
#include "core/store/collection.h"

namespace akin::bench {

// Searches for queries spread over the collection, each with `marks` of its results marked by
// folder: half of them relevant, where there are that many.
std::vector<SearchRequest> MarkedRequests(const Collection& collection, const Searcher& searcher,
                                          std::size_t count, std::size_t marks);

// The share of one result's pictures that the other has too.
double Overlap(const SearchResult& a, const SearchResult& b);

}  // namespace akin::bench
