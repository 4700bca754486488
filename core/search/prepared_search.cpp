#include "core/search/prepared_search.h"

#include <algorithm>

#include "core/search/duplicates/hits.h"
#include "core/search/ranking.h"

namespace akin {

struct PreparedSearch::State {
  State(std::shared_ptr<const SearchIndex> searched, const SearchRequest& request,
        const SearchOptions& options, const Job& job)
      : index(std::move(searched)),
        round(*index, request, options, job),
        scorer(request.method == Method::kAkin ? LearnByAkin(round, job)
                                               : LearnAsPublished(round, job)),
        ranking(round, *scorer, job),
        copies(EligibleCopies(round, job)) {}

  // The first `count` tiles that these fill, with the scores that the user sees.
  std::vector<Hit> HitsOf(const std::vector<Hit>& leading, std::span<const ScoredRow> rows,
                          std::size_t count) const {
    const auto& shown = ranking.Scale(Ranking::Order::kReranked).shown;
    std::vector<Hit> hits;
    for (const ScoredRow& entry : rows) {
      hits.push_back({index->Table().Id(entry.row), shown(entry.score)});
    }
    hits = LeadAndFold(round, leading, hits);
    hits.resize(std::min(count, hits.size()));
    for (Hit& hit : hits) {
      if (const auto row = index->Table().Find(hit.picture)) hit.box = scorer->Where(*row);
    }
    return hits;
  }

  std::shared_ptr<const SearchIndex> index;
  Round round;
  std::unique_ptr<const Scorer> scorer;
  Ranking ranking;
  std::vector<Hit> copies;
};

PreparedSearch::PreparedSearch(std::shared_ptr<const SearchIndex> index,
                               const SearchRequest& request, const SearchOptions& options,
                               const Job& job)
    : state_(std::make_unique<State>(std::move(index), request, options, job)) {}

PreparedSearch::~PreparedSearch() = default;

SearchResult PreparedSearch::Results(std::size_t top, const Job& job) const {
  constexpr auto kOrder = Ranking::Order::kReranked;
  const auto& [index, round, scorer, ranking, copies] = *state_;
  top = std::min(top, index->Size());
  SearchResult result{
      .weights = scorer->Weights(), .axes = scorer->Axes(), .searched = round.searched};
  // Stacks use up more rows than they fill tiles.
  for (std::size_t depth = round.request.fold ? top + top / 4 + 1 : top;; depth *= 4) {
    const std::vector<ScoredRow> rows = ranking.Best(depth, kOrder, job);
    const bool are_all = rows.size() < depth;
    result.hits = state_->HitsOf(copies, rows, top + 1);
    if (result.hits.size() > top || are_all || !round.request.fold) break;
  }
  result.hits.resize(std::min(top, result.hits.size()));
  const float cut_off = ranking.Scale(kOrder).shown(ranking.Scale(kOrder).cut_off);
  result.likely_matches =
      std::ranges::count_if(result.hits, [&](const Hit& hit) { return hit.score >= cut_off; });
  return result;
}

// Evenly from the doubtful matches to just past the cut-off, since neighbours in the ranking tend
// to teach the same thing. It is the learner's own doubt that counts, so nothing is reranked.
std::vector<Hit> PreparedSearch::Questions(std::size_t count, const Job& job) const {
  constexpr auto kOrder = Ranking::Order::kAsScored;
  const QuestionOptions& options = state_->round.options.questions;
  const std::vector<ScoredRow> rows =
      state_->ranking.Best(std::max(count, options.deepest_cut_off), kOrder, job);
  count = std::min(count, rows.size());
  const float cut_off = state_->ranking.Scale(kOrder).cut_off;
  const auto matches = static_cast<double>(
      std::ranges::count_if(rows, [&](const ScoredRow& entry) { return entry.score >= cut_off; }));
  const auto first = static_cast<std::size_t>(options.first * matches);
  const std::size_t end =
      std::min(std::max<std::size_t>(options.last * matches, first + count), rows.size());
  const std::size_t begin = std::min(first, end - count);
  std::vector<ScoredRow> asked(count);
  for (std::size_t i = 0; i < count; ++i) asked[i] = rows[begin + i * (end - begin) / count];
  // What follows fills the places that stacks leave.
  asked.insert(asked.end(), rows.begin() + end, rows.end());
  return state_->HitsOf({}, asked, count);
}

Explanation PreparedSearch::Explain(PictureId picture) const {
  const std::optional<TableRow> row = state_->index->Table().Find(picture);
  if (!row) throw Error("That picture cannot be searched yet.");
  return state_->scorer->Explain(*row);
}

}  // namespace akin
