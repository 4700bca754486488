#include "core/search/ranking.h"

#include <algorithm>
#include <limits>

namespace akin {

Round::Round(const SearchIndex& searched, const SearchRequest& asked, const SearchOptions& chosen)
    : index(searched),
      request(asked),
      options(chosen),
      examples(ResolveExamples(searched, asked)),
      eligible(*searched.Passing(asked.filter)),
      depth(std::min(asked.top, eligible.size())) {
  for (const TableRow row : examples.rows) eligible[row] = false;
}

std::vector<TableRow> Round::Background(std::size_t count) const {
  std::vector<TableRow> rows;
  for (TableRow row = 0; row < eligible.size() && rows.size() < count; ++row) {
    if (!std::ranges::binary_search(examples.rows, row)) rows.push_back(row);
  }
  return rows;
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

void SortBestFirst(std::vector<ScoredRow>& rows) {
  std::ranges::sort(rows, [](const ScoredRow& a, const ScoredRow& b) {
    return a.score != b.score ? a.score > b.score : a.row < b.row;
  });
}

void NormaliseShares(std::vector<FamilyShare>& shares) {
  std::erase_if(shares, [](const FamilyShare& entry) { return !(entry.share > 0); });
  float total = 0;
  for (const FamilyShare& entry : shares) total += entry.share;
  for (FamilyShare& entry : shares) entry.share /= total;
  std::ranges::stable_sort(shares, std::greater(), &FamilyShare::share);
}

std::vector<SelectedAxis> DescribeAxes(std::span<const BoostingStep> steps,
                                       const std::function<AxisTerm(Eigen::Index)>& term_of) {
  constexpr std::size_t kMostTerms = 4;
  std::vector<SelectedAxis> axes;
  for (const BoostingStep& step : steps) {
    SelectedAxis& axis = axes.emplace_back(SelectedAxis{step.IsCombined(), step.weight});
    RowVector sizes = step.coefficients.cwiseAbs();
    for (Eigen::Index largest = 0;
         axis.terms.size() < kMostTerms && sizes.maxCoeff(&largest) > 0;) {
      axis.terms.push_back(term_of(largest));
      axis.terms.back().coefficient = step.coefficients[largest];
      sizes[largest] = 0;
    }
  }
  return axes;
}

}  // namespace akin
