#include "core/ml/selection/recommendation.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <numeric>
#include <optional>

#include "core/ml/codebook/gaussian_mixture.h"
#include "core/ml/codebook/pca.h"
#include "core/ml/selection/vote.h"
#include "core/ml/selection/weights.h"

namespace akin {
namespace {

using Eigen::Index;

constexpr Index kVotingPictures = 1000;
constexpr std::size_t kQueriesInFold = 200;
constexpr float kRecommendedWeight = 0.75F;  // The recommended families hold this much together.

// The rows of every class that has at least two, in their order.
struct Labelled {
  std::vector<Index> rows;
  std::vector<int> classes;  // By position in `rows`; numbered in order of appearance.
  int class_count = 0;
};

Labelled KeepUsable(std::span<const int> classes) {
  std::map<int, int> sizes;
  for (const int label : classes) ++sizes[label];
  Labelled labelled;
  std::map<int, int> numbers;
  for (Index i = 0; i < std::ssize(classes); ++i) {
    if (classes[i] < 0 || sizes[classes[i]] < 2) continue;
    labelled.rows.push_back(i);
    labelled.classes.push_back(numbers.try_emplace(classes[i], numbers.size()).first->second);
  }
  labelled.class_count = std::ssize(numbers);
  return labelled;
}

// Groups of pictures that look alike under these weights.
std::vector<int> Cluster(std::span<const FamilyRows> families, const RowVector& weights,
                         const Job& job) {
  const Index count = std::min(kVotingPictures, families.front().rows.rows());
  Matrix joined(count, 0);
  for (Index f = 0; f < weights.size(); ++f) {
    const Matrix& rows = families[f].rows;
    joined.conservativeResize(Eigen::NoChange, joined.cols() + rows.cols());
    joined.rightCols(rows.cols()) = std::sqrt(weights[f]) * rows.topRows(count);
  }
  const Matrix rows = FitPca(joined, {.size = 32}).Project(joined);
  const Index size = std::clamp<Index>(count / 20, 2, 25);
  const Matrix densities = FitMixture(rows, size, {.variance_floor = 0.5F}, job).LogDensities(rows);
  std::vector<int> clusters(count);
  for (Index i = 0; i < count; ++i) densities.row(i).maxCoeff(&clusters[i]);
  return clusters;
}

VoteScores VoteOn(std::span<const FamilyRows> families, const Labelled& labelled, const Job& job) {
  const auto count = std::min<std::size_t>(kVotingPictures, labelled.rows.size());
  const std::vector<Index> rows(labelled.rows.begin(), labelled.rows.begin() + count);
  std::vector<FamilyRows> chosen;
  for (const FamilyRows& family : families) {
    chosen.push_back({family.family, family.rows(rows, Eigen::all)});
  }
  return Vote(chosen, std::span(labelled.classes).first(count), job);
}

// From 0 to 1. Few classes say little about the rest of a collection. Classes that part pictures
// which look alike, as folders by camera do, can be learned too, but at the cost of the subject.
float TrustInLabels(const SimilarityTable& table, std::span<const int> classes, int class_count,
                    const RowVector& fallback, Index page) {
  constexpr float kAmpleAgreement = 0.4F;
  float chance = 0;
  for (const Index query : table.Queries()) {
    chance += static_cast<float>(std::ranges::count(classes, classes[query]) - 1);
  }
  chance /= static_cast<float>(table.Queries().size() * (classes.size() - 1));
  const float agreement =
      (table.Precisions(fallback, classes, page).mean() - chance) / (1 - chance);
  const float credit = std::clamp(agreement / kAmpleAgreement, 0.0F, 1.0F);
  return credit * credit * (1 - 3 / (3 + static_cast<float>(class_count)));
}

// Fits weights to the queries of half the classes and tries them on the other half's, both ways.
// Returns their mean if they beat `fallback` there by more than chance would.
std::optional<RowVector> WeighIfLabelsHelp(std::span<const FamilyRows> families,
                                           std::span<const int> classes, const Labelled& labelled,
                                           const RowVector& fallback, const Job& job) {
  std::array<std::vector<Index>, 2> queries;
  for (std::size_t i = 0; i < labelled.rows.size(); ++i) {
    std::vector<Index>& fold = queries.at(labelled.classes[i] % 2);
    if (fold.size() < kQueriesInFold) fold.push_back(labelled.rows[i]);
  }
  const std::array tables = {SimilarityTable(families, queries[0]),
                             SimilarityTable(families, queries[1])};
  const Index page = std::clamp<Index>(std::ssize(labelled.rows) / labelled.class_count / 2, 1, 20);
  RowVector mean = RowVector::Zero(fallback.size());
  std::vector<float> gains;
  for (int fold = 0; fold < 2; ++fold) {
    const SimilarityTable& fitted = tables.at(fold);
    const float trust = TrustInLabels(fitted, classes, labelled.class_count, fallback, page);
    const RowVector weights =
        trust * WeighByLabels(fitted, classes, fallback, job) + (1 - trust) * fallback;
    const SimilarityTable& held_back = tables.at(1 - fold);
    const Vector gain = held_back.Precisions(weights, classes, page) -
                        held_back.Precisions(fallback, classes, page);
    gains.insert(gains.end(), gain.begin(), gain.end());
    mean += weights / 2;
  }
  // A paired test: the sum of the gains against twice its standard error if there were none.
  if (AsRow(gains).sum() <= 2 * AsRow(gains).norm()) return std::nullopt;
  return mean;
}

std::string Basis(LabelSource source, const Labelled& labelled, bool followed) {
  constexpr std::string_view kUnlabelled =
      "how sharply each feature tells your pictures apart, and how little it repeats the others";
  if (source == LabelSource::kNone) return fmt::format("Based on {}.", kUnlabelled);
  const std::string_view kind = source == LabelSource::kFolders    ? "folders"
                                : source == LabelSource::kCsv      ? "labels"
                                : source == LabelSource::kKeywords ? "keywords"
                                                                   : "past searches";
  if (followed) {
    return fmt::format("Based on {} pictures from {} of your {}, and checked on some held back.",
                       labelled.rows.size(), labelled.class_count, kind);
  }
  if (labelled.class_count < 2) {
    return fmt::format("Based on {}. It takes two {} of two pictures or more to go by those.",
                       kUnlabelled, kind);
  }
  return fmt::format("Based on {}. Going by your {} did no better on those held back.", kUnlabelled,
                     kind);
}

// The heaviest, until they hold enough together. A pretrained model alone would hold that, so it is
// recommended besides them.
void MarkRecommended(std::span<const FamilyRows> families, Recommendation& recommendation) {
  std::vector<FamilyRating*> hand_made;
  float total = 0;
  for (FamilyRating& entry : recommendation.families) {
    entry.recommended = true;
    if (std::ranges::find(families, entry.family, &FamilyRows::family)->pretrained) continue;
    hand_made.push_back(&entry);
    total += entry.weight;
  }
  std::ranges::stable_sort(hand_made, std::greater(), &FamilyRating::weight);
  float held = 0;
  for (FamilyRating* entry : hand_made) {
    entry->recommended = held < kRecommendedWeight * total;
    held += entry->weight;
  }
}

}  // namespace

void RemoveFamily(Recommendation& recommendation, FamilyIndex family) {
  const auto found = std::ranges::find(recommendation.families, family, &FamilyRating::family);
  if (found == recommendation.families.end()) return;
  const float rest = std::max(1 - found->weight, 1e-6F);
  recommendation.families.erase(found);
  for (FamilyRating& entry : recommendation.families) entry.weight /= rest;
}

Recommendation Recommend(std::span<const FamilyRows> families, std::span<const int> classes,
                         LabelSource source, const Job& job) {
  if (families.empty()) return {};
  job.Report(Stage::kRecommending, 0, 2);
  const RowVector fallback = WeighWithoutLabels(families);
  const Labelled labelled = KeepUsable(classes);
  const std::optional<RowVector> by_labels =
      labelled.class_count < 2 ? std::nullopt
                               : WeighIfLabelsHelp(families, classes, labelled, fallback, job);
  job.Report(Stage::kRecommending, 1, 2);
  const RowVector weights = by_labels.value_or(fallback);
  const VoteScores scores_by_criterion =
      VoteOn(families, by_labels ? labelled : KeepUsable(Cluster(families, weights, job)), job);

  Recommendation recommendation{.source = by_labels ? source : LabelSource::kNone,
                                .basis = Basis(source, labelled, by_labels.has_value())};
  for (const Index f : BestFirst(scores_by_criterion.Votes())) {
    recommendation.families.push_back(
        scores_by_criterion.RatingOf(f, families[f].family, weights[f]));
  }
  MarkRecommended(families, recommendation);
  return recommendation;
}

}  // namespace akin
