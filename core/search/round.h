#pragma once

#include <span>
#include <vector>

#include "core/search/examples.h"
#include "core/search/options.h"

namespace akin {

// One request with its examples described, ready for a method to learn from.
struct Round {
  Round(const SearchIndex& searched_index, const SearchRequest& asked, const SearchOptions& chosen,
        const Job& job);
  Round(const Round&) = delete;
  Round& operator=(const Round&) = delete;

  // The first rows that are no examples: a random sample, whatever the filter.
  std::vector<TableRow> Background(std::size_t count) const;

  const SearchIndex& index;
  const SearchOptions options;
  const SearchRequest request;  // With its examples as they are now.
  const Examples examples;
  RowMask eligible;          // Passes the filter, is no example, and has something to be ranked by.
  std::size_t searched = 0;  // How many pictures of the index have something to be ranked by.
};

struct ScoredRow {
  TableRow row = 0;
  float score = 0;
};

void SortBestFirst(std::span<ScoredRow> rows);

// The `count` eligible rows that score highest, in the table's order. Ties go to the earlier row.
std::vector<TableRow> BestRows(std::span<const float> scores, const RowMask& eligible,
                               std::size_t count);

}  // namespace akin
