#include "core/search/searcher.h"

#include <algorithm>

#include "core/models/embedding.h"
#include "core/search/parts.h"
#include "core/search/ranking.h"
#include "core/search/stacks.h"
#include "core/store/descriptions.h"

namespace akin {
namespace {

const SearchIndex& Ready(const std::unique_ptr<const SearchIndex>& index) {
  if (index->Size() == 0) {
    throw Error("The collection has no pictures to search yet. Index a folder first.");
  }
  return *index;
}

Ranking Rank(const Round& round) {
  return round.request.method == Method::kAkin ? RankByAkin(round) : RankAsPublished(round);
}

std::vector<Hit> FirstHits(const Round& round, std::span<const ScoredRow> ranked) {
  const SearchRequest& request = round.request;
  if (request.fold) return FoldIntoStacks(round.index, ranked, request.top);
  std::vector<Hit> hits;
  for (const ScoredRow& entry : ranked.first(std::min(request.top, ranked.size()))) {
    hits.push_back({round.index.Table().Id(entry.row), entry.score});
  }
  return hits;
}

}  // namespace

Searcher::Searcher(const std::filesystem::path& collection_file, const SearchOptions& options)
    : index_(std::make_unique<SearchIndex>(collection_file)), options_(options) {}

Searcher::~Searcher() = default;

std::size_t Searcher::Size() const { return index_->Size(); }

bool Searcher::KnowsWords() const { return Size() > 0 && index_->Table().Learned()[WordsFamily()]; }

const Recommendation& Searcher::CurrentRecommendation() const {
  return index_->CurrentRecommendation();
}

SearchResult Searcher::Search(const SearchRequest& request) const {
  Round round(Ready(index_), request, options_);
  while (true) {
    Ranking ranking = Rank(round);
    SearchResult result{.hits = FirstHits(round, ranking.rows),
                        .weights = std::move(ranking.weights),
                        .axes = std::move(ranking.axes)};
    // Large stacks can use up the ranked rows before the page is full.
    if (result.hits.size() < request.top && ranking.rows.size() >= round.depth && request.fold) {
      round.depth = 4 * std::max<std::size_t>(ranking.rows.size(), 1);
      continue;
    }
    result.likely_matches = std::ranges::count_if(
        result.hits, [&](const Hit& hit) { return hit.score >= ranking.cut_off; });
    return result;
  }
}

// Evenly from the doubtful matches to just past the cut-off, since neighbours in the ranking tend
// to teach the same thing. It is the learner's own doubt that counts, so nothing is diffused.
std::vector<Hit> Searcher::Questions(const SearchRequest& request) const {
  constexpr std::size_t kDeepestCutOff = 500;
  SearchOptions options = options_;
  options.diffuse = false;
  Round round(Ready(index_), request, options);
  round.depth = std::max(round.depth, kDeepestCutOff);
  const Ranking ranking = Rank(round);
  const std::span rows(ranking.rows);
  const std::size_t count = std::min(request.top, rows.size());
  const std::size_t matches = std::ranges::count_if(
      rows, [&](const ScoredRow& entry) { return entry.score >= ranking.cut_off; });
  const std::size_t end =
      std::min(std::max(matches * 6 / 5, matches * 3 / 10 + count), rows.size());
  const std::size_t begin = std::min(matches * 3 / 10, end - count);
  std::vector<ScoredRow> asked(count);
  for (std::size_t i = 0; i < count; ++i) asked[i] = rows[begin + i * (end - begin) / count];
  // What follows fills the places that stacks leave.
  asked.insert(asked.end(), rows.begin() + end, rows.end());
  return FirstHits(round, asked);
}

Explanation Searcher::Explain(const SearchRequest& request, PictureId picture) const {
  const Round round(Ready(index_), request, options_);
  const SignatureTable& table = index_->Table();
  const std::optional<TableRow> row = table.Find(picture);
  if (!row) throw Error("That picture cannot be searched yet.");
  const RowVector values = table.Values({&*row, 1});
  const ExampleSet& relevant = round.examples.relevant;

  Explanation explanation{.regions = RegionsThatCount(round, table.Regions(*row))};
  RowVector likeness;
  if (request.method == Method::kAkin) {
    explanation.families = ContributionsByAkin(round, values);
    const Blocks blocks = index_->Weigh(request.weighting, round.examples.learned);
    likeness = DotProducts(Weighted(values, blocks), Weighted(relevant.values, blocks));
  } else {
    explanation.families = {{FindFamily("regions").value(), 1}};
    likeness = DotProducts(table.Memberships().row(*row).cast<float>(),
                           relevant.memberships.cast<float>());
  }
  explanation.most_similar =
      *relevant.examples[std::ranges::max_element(likeness) - likeness.begin()];
  return explanation;
}

std::vector<RegionOfPicture> Searcher::ExampleRegions(int codeword, std::size_t count) const {
  constexpr Eigen::Index kPicturesLookedAt = 20000;
  const SignatureTable& table = Ready(index_).Table();
  const FuzzyCodebook& codebook = index_->Models().Codebook();
  if (codeword < 0 || codeword >= codebook.Size()) return {};
  const Eigen::Index rows = std::min<Eigen::Index>(table.Size(), kPicturesLookedAt);
  const Vector column = table.Memberships().col(codeword).head(rows).cast<float>();
  std::vector<ScoredRow> best;
  for (const TableRow row : BestRows<float>({column.data(), static_cast<std::size_t>(rows)},
                                            *index_->Passing({}), count)) {
    if (column[row] > 0) best.push_back({row, column[row]});
  }
  SortBestFirst(best);
  std::vector<RegionOfPicture> examples;
  for (const ScoredRow& entry : best) {
    const PictureId picture = table.Id(entry.row);
    if (LoadThumbnail(index_->Store(), picture).empty()) continue;  // It has left since.
    const std::vector<Region> regions = LoadDescription(index_->Store(), picture).regions;
    Vector shares = codebook.Posteriors(regions).col(codeword);
    for (Eigen::Index i = 0; i < shares.size(); ++i) shares[i] *= regions[i].saliency;
    examples.push_back(
        {picture, static_cast<int>(std::ranges::max_element(shares) - shares.begin())});
  }
  return examples;
}

}  // namespace akin
