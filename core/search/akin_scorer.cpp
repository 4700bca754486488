#include <algorithm>
#include <cmath>

#include "core/ml/feedback/diffusion.h"
#include "core/ml/selection/vote.h"
#include "core/models/model_info.h"
#include "core/search/parts.h"
#include "core/search/scorer.h"

namespace akin {
namespace {

using Eigen::Index;

Blocks StartingWeights(const Round& round) {
  Blocks blocks = round.index.Weigh(round.request.weighting, round.examples.families);
  if (round.examples.HasWords() &&
      std::ranges::count(blocks, ModelForWords().Family(), &FamilyBlock::family) == 0) {
    throw Error("A search by words needs their feature, whose weight is now zero.");
  }
  return blocks;
}

// A picture that lacks some families is ranked by the others, stretched to the length of a whole
// signature: its similarity to another is then still a cosine.
float StretchFor(FamilySet present, const Blocks& blocks) {
  float missing = 0;
  for (const FamilyBlock& block : blocks) missing += present[block.family] ? 0 : block.weight;
  return 1 / std::sqrt(std::max(1 - missing, 1e-3F));
}

class AkinScorer final : public Scorer {
 public:
  AkinScorer(const Round& round, const Job& job)
      : round_(round),
        table_(round.index.Table()),
        start_(StartingWeights(round)),
        relevant_(ValuesOf(round.examples.relevant)),
        irrelevant_(ValuesOf(round.examples.irrelevant)),
        method_(relevant_, irrelevant_, ValuesOf(round.Background(kBackgroundSize)), start_,
                round.options.learner) {
    job.ThrowIfCancelled();
    first_pass_ = table_.Scan(method_.Direction());
    for (TableRow row = 0; SomeRowsLack() && row < first_pass_.size(); ++row) {
      const float stretched = first_pass_[row] * StretchFor(table_.Present(row), start_);
      first_pass_[row] = static_cast<std::int16_t>(std::clamp(stretched, -32767.0F, 32767.0F));
    }
    if (round.examples.HasPart()) part_matches_ = MatchParts(round, job);
  }

  std::vector<TableRow> Shortlist(std::size_t count) const override {
    std::vector<TableRow> rows = BestRows<std::int16_t>(first_pass_, round_.eligible, count);
    if (part_matches_.empty()) return rows;
    std::vector<TableRow> either;
    std::ranges::set_union(rows, BestRows<float>(part_matches_, round_.eligible, count),
                           std::back_inserter(either));
    return either;
  }

  Vector Score(std::span<const TableRow> rows) const override {
    Vector scores = method_.Score(ValuesOf(rows));
    for (Index i = 0; !part_matches_.empty() && i < scores.size(); ++i) {
      scores[i] = std::lerp(scores[i], part_matches_[rows[i]], round_.options.part_share);
    }
    return scores;
  }

  // Near copies keep their places.
  void Rerank(std::span<ScoredRow> best) const override {
    const RerankingOptions& options = round_.options.diffusion;
    best = best.first(std::min(best.size(), options.most));
    if (!options.enabled || !part_matches_.empty() || best.size() < options.fewest) return;
    const Index marks = relevant_.rows() + irrelevant_.rows();
    const float share = std::max(options.first_share / (1 + (marks - 1) / options.halving_marks),
                                 options.least_share);
    std::vector<TableRow> rows;
    for (const ScoredRow& entry : best) rows.push_back(entry.row);
    Matrix items(marks + std::ssize(rows), relevant_.cols());
    items << relevant_, irrelevant_, ValuesOf(rows);
    const Matrix similarities = Gram(Weighted(items, method_.Weights()));
    Vector sources = Vector::Constant(marks, options.irrelevant_source);
    sources.head(relevant_.rows()).setOnes();
    const Vector heat = Diffuse(similarities, sources);

    std::vector<Index> places;
    for (Index i = 0; i < std::ssize(rows); ++i) {
      const float nearest = similarities.row(marks + i).head(relevant_.rows()).maxCoeff();
      if (nearest < round_.options.near_copy) places.push_back(i);
    }
    const std::vector<Index> hottest = BestFirst(heat.tail(rows.size())(places).transpose());
    std::vector<float> earned(places.size());
    for (std::size_t rank = 0; rank < places.size(); ++rank) {
      earned[hottest[rank]] = best[places[rank]].score;
    }
    for (std::size_t i = 0; i < places.size(); ++i) {
      best[places[i]].score = std::lerp(best[places[i]].score, earned[i], share);
    }
  }

  // The best results stand in for relevant marks by their median, which a copy cannot lift.
  float CutOff(std::span<const ScoredRow> best) const override {
    if (best.empty()) return 0;
    const CutOffOptions& options = round_.options.cut_off;
    const std::size_t stand_ins = std::min(best.size(), options.stand_ins);
    float sum = stand_ins * std::min(best[(stand_ins - 1) / 2].score, round_.options.near_copy);
    float count = stand_ins;
    if (const Vector& held_out = method_.HeldOutRelevant();
        held_out.size() > 1 && part_matches_.empty()) {
      sum += held_out.sum();
      count += held_out.size();
    }
    return options.share * sum / count;
  }

  // Even the best match of one example lies far nearer to a random picture than to a copy, so that
  // end of the scale is stretched.
  float Shown(float score) const override {
    return 1 / (1 + std::exp(2.5F - 12 * score / (1 + std::abs(score))));
  }

  std::vector<FamilyShare> Weights() const override {
    std::vector<FamilyShare> shares;
    for (const FamilyBlock& block : method_.Weights()) {
      // The tiny part decides only where all pictures are the same.
      shares.push_back({block.family, block.Of(method_.Direction()).norm() + 1e-9F * block.weight});
    }
    NormaliseShares(shares);
    return shares;
  }

  std::vector<SelectedAxis> Axes() const override {
    return DescribeAxes(method_.Steps(), [&](Index axis) {
      return axis == 0 ? AxisTerm() : AxisTerm{.family = method_.Weights()[axis - 1].family};
    });
  }

  Explanation Explain(TableRow row) const override {
    const Matrix values = table_.Values({&row, 1});
    Explanation explanation{.regions = RegionsThatCount(round_, row)};
    for (const FamilyBlock& block : method_.Weights()) {
      explanation.families.push_back(
          {block.family, block.Of(method_.Direction()).dot(block.Of(values).row(0))});
    }
    NormaliseShares(explanation.families);
    const RowVector likeness = DotProducts(Weighted(values, start_), Weighted(relevant_, start_));
    explanation.most_similar =
        *round_.examples.relevant.examples[std::ranges::max_element(likeness) - likeness.begin()];
    return explanation;
  }

 private:
  bool SomeRowsLack() const { return (round_.examples.families & ~table_.PresentInAll()).any(); }

  Matrix ValuesOf(std::span<const TableRow> rows) const {
    Matrix values = table_.Values(rows);
    for (Index i = 0; SomeRowsLack() && i < values.rows(); ++i) {
      values.row(i) *= StretchFor(table_.Present(rows[i]), start_);
    }
    return values;
  }

  Matrix ValuesOf(const ExampleSet& set) const {
    Matrix values(set.Size(), round_.examples.relevant.At(0).values.size());
    for (Index i = 0; i < values.rows(); ++i) {
      const bool is_picture = set.examples[i]->words.empty();
      values.row(i) = set.At(i).values * (is_picture ? StretchFor(set.At(i).present, start_) : 1);
    }
    return values;
  }

  const Round& round_;
  const SignatureTable& table_;
  Blocks start_;
  Matrix relevant_;
  Matrix irrelevant_;
  AkinMethod method_;
  std::vector<std::int16_t> first_pass_;  // By row, like the matches.
  std::vector<float> part_matches_;       // Empty unless a part is asked for.
};

}  // namespace

std::unique_ptr<const Scorer> LearnByAkin(const Round& round, const Job& job) {
  return std::make_unique<AkinScorer>(round, job);
}

}  // namespace akin
