#include <algorithm>
#include <cmath>

#include "core/ml/feedback/diffusion.h"
#include "core/ml/selection/vote.h"
#include "core/models/model_info.h"
#include "core/search/original_axes.h"
#include "core/search/scorer.h"

namespace akin {
namespace {

using Eigen::Index;

std::vector<TableRow> RowsOf(std::span<const ScoredRow> entries) {
  std::vector<TableRow> rows;
  for (const ScoredRow& entry : entries) rows.push_back(entry.row);
  return rows;
}

// docs/method.md walks through a round.
class AkinScorer final : public Scorer {
 public:
  AkinScorer(const Round& round, const Job& job) : round_(round), axes_(round) {
    for (const auto& words : round.examples.unwanted.signatures) {
      unwanted_.emplace_back(round, ModelForWords().Family(), *words);
    }
    const AxisSample sample = axes_.Sample();
    model_ = BoostAxes(sample, round.options.boosting);
    slopes_ = model_.Slopes(axes_.Count());
    job.ThrowIfCancelled();
    Expand();
    first_pass_ = RunFirstPass(round.eligible.size());
    scores_.random = model_.Score(axes_.ValuesOfRandom());
    scores_.model_share = round.examples.RelevantPictures() > 0 ? ModelShare() : 0;
    scores_.irrelevant = round.examples.irrelevant.Size();
    if (const auto relevant = static_cast<Index>(sample.targets.sum()); relevant > 0) {
      scores_.relevant = model_.Score(sample.values.topRows(relevant));
    }
  }

  std::vector<TableRow> Shortlist(std::size_t count) const override {
    return BestRows(first_pass_, round_.eligible, count);
  }

  Vector Score(std::span<const TableRow> rows) const override {
    const WordsOptions& options = round_.options.words;
    Vector scores = model_.Score(axes_.Values(rows));
    for (const WordsAxis& words : unwanted_) {
      const Eigen::ArrayXf fits =
          (words.Values(rows, {}).array() - options.unwanted_from) / options.unwanted_unit;
      scores.array() -= fits.isNaN().select(0, fits.exp().log1p());
    }
    return scores;
  }

  // Near copies keep their places.
  void Rerank(std::span<ScoredRow> best) const override {
    const RerankingOptions& options = round_.options.diffusion;
    const Examples& examples = round_.examples;
    best = best.first(std::min(best.size(), options.most));
    if (!options.enabled || !axes_.Whole() || !unwanted_.empty() || best.size() < options.fewest)
      return;
    const Index marks = examples.Size();
    const Index relevant = examples.relevant.Size();
    const float share = std::max(options.first_share / (1 + (marks - 1) / options.halving_marks),
                                 options.least_share) *
                        slopes_[*axes_.Whole()] / (slopes_.lpNorm<1>() + 1e-6F);
    if (share < options.negligible_share) return;
    const std::vector<TableRow> rows = RowsOf(best);
    Matrix items(marks + std::ssize(rows), axes_.ExampleSignatures().cols());
    items << axes_.ExampleSignatures(), axes_.SignaturesOf(rows);
    const Matrix similarities = Gram(Weighted(items, axes_.Weights()));
    Vector sources = Vector::Constant(marks, options.irrelevant_source);
    sources.head(relevant).setOnes();
    const Vector heat = Diffuse(similarities, sources);

    std::vector<Index> places;
    for (Index i = 0; i < std::ssize(rows); ++i) {
      const float nearest = similarities.row(marks + i).head(relevant).maxCoeff();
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

  ScoreScale ScaleOf(std::span<const ScoredRow> best) const override {
    const CalibrationOptions& options = round_.options.calibration;
    ScoreSample scores = scores_;
    scores.best = Vector::NullaryExpr(std::ssize(best), [&](Index i) { return best[i].score; });
    Calibration calibration(scores, options);
    if (round_.examples.RelevantPictures() == 0 && !best.empty()) {
      calibration.Follow(scores.best, LogOddsByWords(best));
    }
    const auto chance = [calibration](float score) { return calibration.Chance(score); };
    const RowVector chances = scores.best.unaryExpr(chance);
    const bool any = !best.empty() && chances[0] >= options.least_chance;
    const auto known =
        static_cast<float>(round_.examples.relevant.Size() - round_.examples.in_query);
    const std::size_t matches = any ? LikelyMatches({chances.data(), best.size()}, known) : 0;
    return {matches > 0 ? best[matches - 1].score : std::numeric_limits<float>::infinity(), chance};
  }

  // The axis of whole pictures is split by the length of each family's part of its gradient.
  std::vector<FamilyShare> Weights() const override {
    return SharesOf(slopes_.cwiseAbs(), [](const RowVector& gradient, const FamilyBlock& block) {
      return block.Of(gradient).norm() + 1e-9F * block.weight;  // All pictures may be the same.
    });
  }

  std::vector<SelectedAxis> Axes() const override {
    const auto term_of = [&](Index axis) { return axes_.TermOf(axis); };
    const bool combined = (model_.coefficients.array() > 0).count() > 1;
    std::vector<SelectedAxis> axes = {
        DescribeAxis(model_.coefficients, combined, model_.coefficients.sum(), term_of)};
    std::ranges::move(DescribeAxes(model_.ensemble.steps, term_of), std::back_inserter(axes));
    float total = 1e-12F;
    for (const SelectedAxis& axis : axes) total += axis.weight;
    for (SelectedAxis& axis : axes) axis.weight /= total;
    return axes;
  }

  std::optional<Area> Where(TableRow row) const override {
    const PlaceAxis* places = LeadingPlaces(row);
    return places != nullptr ? places->Where(row) : std::nullopt;
  }

  Explanation Explain(TableRow row) const override {
    const Matrix signature = axes_.SignaturesOf({&row, 1});
    Explanation explanation;
    explanation.families =
        SharesOf(slopes_.cwiseProduct(axes_.Values({&row, 1})).cwiseMax(0),
                 [&](const RowVector& gradient, const FamilyBlock& block) {
                   return std::max(block.Of(gradient).dot(block.Of(signature).row(0)), 0.0F);
                 });
    if (const PlaceAxis* places = LeadingPlaces(row))
      explanation.regions = places->RegionsThatCount(row);
    const ExampleSet& relevant = round_.examples.relevant;
    const RowVector likeness =
        DotProducts(Weighted(signature, axes_.Weights()),
                    Weighted(axes_.ExampleSignatures().topRows(relevant.Size()), axes_.Weights()));
    explanation.most_similar =
        *relevant.examples[std::ranges::max_element(likeness) - likeness.begin()];
    return explanation;
  }

 private:
  // Less than at the start as far as the marks have chosen a look or other hand-made features.
  float ModelShare() const {
    float hand_made = 0;
    for (Index axis = 0; axis < axes_.Count(); ++axis) {
      const std::optional<FamilyIndex> family = axes_.TermOf(axis).family;
      if (family && !Extractors()[*family].IsPretrained()) hand_made += std::abs(slopes_[axis]);
    }
    return axes_.ModelShare() * (1 - hand_made / (slopes_.lpNorm<1>() + 1e-6F));
  }

  std::vector<float> RunFirstPass(std::size_t rows) const {
    FirstPass pass = axes_.Gradient(slopes_);
    for (const WordsAxis& words : unwanted_)
      words.AddTo(pass, -0.5F / round_.options.words.unwanted_unit);
    return axes_.Scan(pass, rows);
  }

  void Expand() {
    const ExpansionOptions& options = round_.options.expansion;
    const Index marks = round_.examples.Marks();
    const std::size_t count = std::min(options.guesses, round_.searched / options.pictures_a_guess);
    if (!options.enabled || count == 0 || marks > options.most_marks || !axes_.GoesByModels())
      return;
    const std::vector<TableRow> rows =
        BestRows(RunFirstPass(std::min(options.sample, round_.eligible.size())), round_.eligible,
                 options.candidates);
    std::vector<TableRow> guesses;
    for (const Index i : BestFirst(Score(rows).transpose())) {
      if (guesses.size() < count) guesses.push_back(rows[i]);
    }
    axes_.Expand(guesses, options.weight / (1 + static_cast<float>(marks) / options.halving_marks));
  }

  // Of the first results, by the words that fit each worst; see WordsOptions.
  Vector LogOddsByWords(std::span<const ScoredRow> best) const {
    const WordsOptions& options = round_.options.words;
    const std::vector<TableRow> rows = RowsOf(best.first(std::min(best.size(), options.judged)));
    Eigen::ArrayXf fits = Eigen::ArrayXf::Ones(std::ssize(rows));
    for (Index axis = 0; axis < axes_.Count(); ++axis) {
      if (axes_.TermOf(axis).kind != AxisTerm::Kind::kWords) continue;
      const Eigen::ArrayXf values = axes_.PlacesOf(axis)->Values(rows, {});
      fits = fits.min(values.isNaN().select(0, values));
    }
    const float absent =
        std::min(fits.maxCoeff() - options.present_from, 0.0F) / options.absent_unit;
    return (fits - options.even_odds) / options.odds_unit + absent;
  }

  // Among those that the picture has, the places that count most.
  const PlaceAxis* LeadingPlaces(TableRow row) const {
    for (const Index axis : BestFirst(slopes_.head(model_.coefficients.size()))) {
      const PlaceAxis* places = axes_.PlacesOf(axis);
      if (places != nullptr && round_.index.Table().Present(row)[places->Family()]) return places;
    }
    return nullptr;
  }

  // `amounts` is by axis. That of whole pictures is split in proportion to part_of(gradient,
  // block).
  std::vector<FamilyShare> SharesOf(const RowVector& amounts, const auto& part_of) const {
    std::map<FamilyIndex, float> sums;
    for (Index axis = 0; axis < amounts.size(); ++axis) {
      if (const std::optional<FamilyIndex> family = axes_.TermOf(axis).family) {
        sums[*family] += amounts[axis];
        continue;
      }
      const RowVector gradient = axes_.Gradient(RowVector::Unit(amounts.size(), axis)).direction;
      std::vector<FamilyShare> parts;
      for (const FamilyBlock& block : axes_.Weights())
        parts.push_back({block.family, part_of(gradient, block)});
      NormaliseShares(parts);
      for (const auto& [family, share] : parts) sums[family] += (amounts[axis] + 1e-6F) * share;
    }
    std::vector<FamilyShare> shares;
    shares.reserve(sums.size());
    for (const auto& [family, sum] : sums) shares.push_back({family, sum});
    NormaliseShares(shares);
    return shares;
  }

  const Round& round_;
  OriginalAxes axes_;
  std::vector<WordsAxis> unwanted_;
  AxisModel model_;
  RowVector slopes_;               // Of the score, along each axis.
  std::vector<float> first_pass_;  // By row.
  ScoreSample scores_;             // Without the best.
};

}  // namespace

std::unique_ptr<const Scorer> LearnByAkin(const Round& round, const Job& job) {
  return std::make_unique<AkinScorer>(round, job);
}

}  // namespace akin
