#include <algorithm>
#include <cmath>

#include "core/base/parallel.h"
#include "core/ml/feedback/akin_method.h"
#include "core/ml/feedback/diffusion.h"
#include "core/ml/selection/vote.h"
#include "core/models/embedding.h"
#include "core/search/parts.h"
#include "core/search/ranking.h"

namespace akin {
namespace {

using Eigen::Index;

constexpr std::size_t kRowsTogether = 128;
constexpr double kShortlistFactor = 60;
constexpr float kPartShare = 0.6F;
constexpr float kNearCopy = 0.8F;
constexpr std::size_t kMostDiffused = 300;
constexpr std::size_t kFewestDiffused = 50;
constexpr float kCutOffShare = 0.6F;
constexpr std::size_t kStandIns = 10;

AkinMethod Learn(const Round& round) {
  const Examples& examples = round.examples;
  const SearchOptions& options = round.options;
  const Blocks blocks = round.index.Weigh(round.request.weighting, examples.learned);
  if (examples.HasWords() && std::ranges::count(blocks, WordsFamily(), &FamilyBlock::family) == 0) {
    throw Error("A search by words needs their feature, whose weight is now zero.");
  }
  return {examples.relevant.values,
          examples.irrelevant.values,
          round.index.Table().Values(round.Background(kBackgroundSize)),
          blocks,
          {.boost = options.boost, .combine = options.combine, .reweigh = options.reweigh}};
}

// The larger the collection, the more pictures crowd near the best.
std::size_t ShortlistSize(const Round& round) {
  if (!round.options.first_pass) return round.eligible.size();
  const auto usual =
      static_cast<std::size_t>(kShortlistFactor * std::pow(round.eligible.size(), 0.25));
  return std::max(usual, 2 * round.depth);
}

std::vector<ScoredRow> ScoreRows(const Round& round, const AkinMethod& method,
                                 std::span<const TableRow> rows) {
  std::vector<ScoredRow> scored(rows.size());
  ParallelBlocks(rows.size(), kRowsTogether, [&](std::size_t begin, std::size_t count) {
    const Vector scores = method.Score(round.index.Table().Values(rows.subspan(begin, count)));
    for (std::size_t i = 0; i < count; ++i) scored[begin + i] = {rows[begin + i], scores[i]};
  });
  return scored;
}

// The best results are reordered by how they hang together with the marks, most while those are
// few. They trade scores among themselves, so the scale stays; near copies keep their places.
void ReorderByDiffusion(const Round& round, const Blocks& blocks, std::span<ScoredRow> ranked) {
  ranked = ranked.first(std::min(ranked.size(), kMostDiffused));
  if (ranked.size() < kFewestDiffused) return;
  const ExampleSet& relevant = round.examples.relevant;
  const Index marks = relevant.Size() + round.examples.irrelevant.Size();
  const float share = std::max(0.85F / (1 + (marks - 1) / 5.0F), 0.25F);

  std::vector<TableRow> rows;
  for (const ScoredRow& entry : ranked) rows.push_back(entry.row);
  Matrix items(marks + std::ssize(rows), relevant.values.cols());
  items << relevant.values, round.examples.irrelevant.values, round.index.Table().Values(rows);
  const Matrix similarities = Gram(Weighted(items, blocks));
  Vector sources = Vector::Constant(marks, -0.5F);
  sources.head(relevant.Size()).setOnes();
  const Vector heat = Diffuse(similarities, sources);

  std::vector<Index> places;
  for (Index i = 0; i < std::ssize(rows); ++i) {
    if (similarities.row(marks + i).head(relevant.Size()).maxCoeff() < kNearCopy) {
      places.push_back(i);
    }
  }
  const std::vector<Index> hottest = BestFirst(heat.tail(rows.size())(places).transpose());
  std::vector<float> earned(places.size());
  for (std::size_t rank = 0; rank < places.size(); ++rank) {
    earned[hottest[rank]] = ranked[places[rank]].score;
  }
  for (std::size_t i = 0; i < places.size(); ++i) {
    ranked[places[i]].score = std::lerp(ranked[places[i]].score, earned[i], share);
  }
}

// Matches end some way between a random picture, at 0, and what relevant ones score unmarked. The
// best results stand in for those while there are few, by their median, which a copy cannot lift.
float CutOff(const Vector& held_out_relevant, std::span<const ScoredRow> ranked) {
  if (ranked.empty()) return 0;
  const std::size_t stand_ins = std::min(ranked.size(), kStandIns);
  float sum = stand_ins * std::min(ranked[(stand_ins - 1) / 2].score, kNearCopy);
  float count = stand_ins;
  if (held_out_relevant.size() > 1) {
    sum += held_out_relevant.sum();
    count += held_out_relevant.size();
  }
  return kCutOffShare * sum / count;
}

// Even the best match of one example lies far nearer to a random picture than to a copy, so that
// end of the scale is stretched.
float ShownScore(float score) {
  return 1 / (1 + std::exp(2.5F - 12 * score / (1 + std::abs(score))));
}

}  // namespace

Ranking RankByAkin(const Round& round) {
  const AkinMethod method = Learn(round);
  const SignatureTable& table = round.index.Table();
  const std::size_t size = ShortlistSize(round);
  std::vector<TableRow> shortlist =
      BestRows<std::int16_t>(table.Scan(method.Direction()), round.eligible, size);
  Ranking ranking;
  if (round.examples.HasPart()) {
    const std::vector<float> matches = MatchParts(round);
    std::vector<TableRow> either;
    std::ranges::set_union(shortlist, BestRows<float>(matches, round.eligible, size),
                           std::back_inserter(either));
    ranking.rows = ScoreRows(round, method, either);
    for (ScoredRow& entry : ranking.rows) {
      entry.score = std::lerp(entry.score, matches[entry.row], kPartShare);
    }
  } else {
    ranking.rows = ScoreRows(round, method, shortlist);
    SortBestFirst(ranking.rows);
    if (round.options.diffuse) ReorderByDiffusion(round, method.Weights(), ranking.rows);
  }
  SortBestFirst(ranking.rows);
  const Vector held_out = round.examples.HasPart() ? Vector() : method.HeldOutRelevant();
  ranking.cut_off = ShownScore(CutOff(held_out, ranking.rows));
  for (ScoredRow& entry : ranking.rows) entry.score = ShownScore(entry.score);

  const Blocks& blocks = method.Weights();
  for (const FamilyBlock& block : blocks) {
    // The tiny part decides only where all pictures are the same.
    ranking.weights.push_back(
        {block.family, block.Of(method.Direction()).norm() + 1e-9F * block.weight});
  }
  NormaliseShares(ranking.weights);
  ranking.axes = DescribeAxes(method.Steps(), [&](Index axis) {
    return axis == 0 ? AxisTerm() : AxisTerm{.family = blocks[axis - 1].family};
  });
  return ranking;
}

std::vector<FamilyShare> ContributionsByAkin(const Round& round, const RowVector& values) {
  const AkinMethod method = Learn(round);
  std::vector<FamilyShare> shares;
  for (const FamilyBlock& block : method.Weights()) {
    shares.push_back({block.family, block.Of(method.Direction()).dot(block.Of(values))});
  }
  NormaliseShares(shares);
  return shares;
}

}  // namespace akin
