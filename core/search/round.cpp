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
template <typename Score>
std::vector<TableRow> BestRows(std::span<const Score> scores, const RowMask& eligible,
                               std::size_t count) {
  std::vector<TableRow> rows;
  if (count == 0) return rows;
  Score threshold = std::numeric_limits<Score>::lowest();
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

template std::vector<TableRow> BestRows(std::span<const std::int16_t>, const RowMask&, std::size_t);
template std::vector<TableRow> BestRows(std::span<const float>, const RowMask&, std::size_t);

void SortBestFirst(std::span<ScoredRow> rows) {
  std::ranges::sort(rows, [](const ScoredRow& a, const ScoredRow& b) {
    return a.score != b.score ? a.score > b.score : a.row < b.row;
  });
}

}  // namespace akin
