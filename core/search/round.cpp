#include "core/search/round.h"

#include <algorithm>
#include <limits>

namespace akin {

Round::Round(const SearchIndex& searched_index, const SearchRequest& asked,
             const SearchOptions& chosen, const Job& job)
    : index(searched_index),
      options(chosen),
      request(index.Files().AsTheyAreNow(asked, job)),
      examples(ResolveExamples(index, request, job)),
      eligible(*index.Passing(request.filter)),
      searched(index.Size()) {
  const SignatureTable& table = index.Table();
  if ((table.PresentInAll() & examples.families).none()) {
    const std::shared_ptr<const RowMask> in_collection = index.Passing({});
    for (TableRow row = 0; row < table.Size(); ++row) {
      if ((table.Present(row) & examples.families).any()) continue;
      eligible[row] = false;
      searched -= (*in_collection)[row] ? 1 : 0;
    }
  }
  for (const TableRow row : examples.rows) eligible[row] = false;
}

std::vector<TableRow> Round::Background(std::size_t count) const {
  return FirstUnmarked(
      std::views::iota(TableRow{0}, static_cast<TableRow>(eligible.size())), count,
      [&](TableRow row) { return std::ranges::binary_search(examples.rows, row); });
}

// Rows are gathered above a threshold, which rises whenever twice the number wanted are held.
std::vector<TableRow> BestRows(std::span<const float> scores, const RowMask& eligible,
                               std::size_t count) {
  std::vector<TableRow> rows;
  if (count == 0) return rows;
  float threshold = std::numeric_limits<float>::lowest();
  const auto prune = [&] {
    std::ranges::nth_element(rows, rows.begin() + count - 1, [&](TableRow a, TableRow b) {
      return scores[a] != scores[b] ? scores[a] > scores[b] : a < b;
    });
    rows.resize(count);
    threshold = scores[rows.back()];
  };
  for (TableRow row = 0; row < scores.size(); ++row) {
    if (scores[row] <= threshold || !eligible[row]) continue;
    rows.push_back(row);
    if (rows.size() == 2 * count) prune();
  }
  if (rows.size() > count) prune();
  std::ranges::sort(rows);
  return rows;
}

void SortBestFirst(std::span<ScoredRow> rows) {
  std::ranges::sort(rows, [](const ScoredRow& a, const ScoredRow& b) {
    return a.score != b.score ? a.score > b.score : a.row < b.row;
  });
}

}  // namespace akin
