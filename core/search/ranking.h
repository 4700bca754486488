#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "core/search/examples.h"
#include "core/search/result.h"
#include "core/search/searcher.h"

namespace akin {

struct ScoredRow {
  TableRow row = 0;
  float score = 0;
};

// What a method makes of a request.
struct Ranking {
  std::vector<ScoredRow> rows;  // Best first, with scores from 0 to 1.
  float cut_off = 0;            // The lowest score that seems to be a match.
  std::vector<FamilyShare> weights;
  std::vector<SelectedAxis> axes;
};

// One request, ready to be ranked.
struct Round {
  const SearchIndex& index;
  const SearchRequest& request;
  const SearchOptions& options;
  Examples examples;
  RowMask eligible;       // Passes the filter, and is no example.
  std::size_t depth = 0;  // How many rows to rank at least.

  Round(const SearchIndex& searched, const SearchRequest& asked, const SearchOptions& chosen);

  // The first rows that are no examples: a random sample, whatever the filter.
  std::vector<TableRow> Background(std::size_t count) const;
};

Ranking RankByAkin(const Round& round);
Ranking RankAsPublished(const Round& round);

// What in each family speaks for a picture with these values, largest first.
std::vector<FamilyShare> ContributionsByAkin(const Round& round, const RowVector& values);

// The `count` eligible rows that score highest, in the table's order. Ties go to the earlier row.
template <typename Score>
std::vector<TableRow> BestRows(std::span<const Score> scores, const RowMask& eligible,
                               std::size_t count);

void SortBestFirst(std::vector<ScoredRow>& rows);

// Drops shares that are not positive, and sorts the rest, scaled to sum to 1.
void NormaliseShares(std::vector<FamilyShare>& shares);

// `term_of` names an original axis by its position.
std::vector<SelectedAxis> DescribeAxes(std::span<const BoostingStep> steps,
                                       const std::function<AxisTerm(Eigen::Index)>& term_of);

}  // namespace akin
