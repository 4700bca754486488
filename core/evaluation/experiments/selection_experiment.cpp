#include "core/evaluation/experiments/selection_experiment.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <utility>

#include "core/base/parallel.h"
#include "core/evaluation/experiments/items.h"
#include "core/evaluation/experiments/rival_criteria.h"
#include "core/index/collection_recommendation.h"
#include "core/ml/selection/criteria.h"
#include "core/store/descriptions.h"

namespace akin {
namespace {

using Eigen::Index;

// Criteria's scores or weightings, each with a value for every family.
using NamedRows = std::vector<std::pair<std::string_view, RowVector>>;

struct Division {
  std::vector<std::size_t> training;
  std::vector<std::size_t> unseen;
};

Division DivideItems(const Testbed& testbed, int training_classes) {
  const std::span<const int> classes = testbed.Classes();
  const std::set<int> distinct(classes.begin(), classes.end());
  if (std::ssize(distinct) < training_classes + 2) {
    throw Error(fmt::format("Training on {} classes takes {} in all, and there are only {}.",
                            training_classes, training_classes + 2, distinct.size()));
  }
  std::set<int> trained;
  for (int i = 0; i < training_classes; ++i) {
    trained.insert(*std::next(distinct.begin(), i * std::ssize(distinct) / training_classes));
  }
  Division division;
  for (const std::size_t item : ShuffledItems(testbed)) {
    if (!trained.contains(classes[item])) {
      division.unseen.push_back(item);
    } else if (division.training.size() < kRecommendationSampleSize) {
      division.training.push_back(item);
    }
  }
  std::ranges::sort(division.unseen);
  return division;
}

// Some families' vectors of some pictures.
struct DescribedItems {
  std::vector<FamilyRows> families;
  std::vector<int> classes;

  DescribedItems Only(std::span<const std::size_t> items) const {
    DescribedItems part;
    for (const auto& [family, rows, pretrained] : families) {
      part.families.push_back({family, rows(items, Eigen::all), pretrained});
    }
    for (const std::size_t item : items) part.classes.push_back(classes[item]);
    return part;
  }
};

std::vector<FamilyRows> GlobalVectors(const Testbed& testbed,
                                      std::initializer_list<std::string_view> keys,
                                      const Job& job) {
  const Index count = std::ssize(testbed.Classes());
  std::vector<FamilyRows> families;
  for (const std::string_view key : keys) families.push_back({FindFamily(key).value()});
  FamilySet wanted;
  for (const FamilyRows& family : families) wanted.set(family.family);
  const auto describe = [&](Index item) {
    job.ThrowIfCancelled();
    Description picture =
        LoadDescription(testbed.Searched().Store(), testbed.PictureOf(item), wanted);
    for (auto& [family, rows, pretrained] : families) {
      const RowVector& values = picture.Features(family)->global;
      if (item == 0) rows.resize(count, values.size());
      rows.row(item) = values;
    }
  };
  describe(0);
  ParallelFor(count - 1, [&](Index item) { describe(item + 1); });
  for (FamilyRows& family : families) family.rows = WithUnitVariance(family.rows);
  return families;
}

std::vector<FamilyRows> SearchedSignatures(const Testbed& testbed) {
  const Matrix values = testbed.Searched().Table().Values(RowsOfItems(testbed));
  std::vector<FamilyRows> families;
  for (const FamilyBlock& block : testbed.Searched().Table().Layout()) {
    families.push_back({block.family, block.Of(values)});
  }
  return families;
}

RowVector WeightsOfSearch(const Testbed& testbed, std::span<const FamilyRows> families,
                          std::span<const std::size_t> labelled, const Job& job) {
  Labels labels{labelled.empty() ? LabelSource::kNone : LabelSource::kFolders};
  for (const std::size_t item : labelled) {
    labels.classes[testbed.PictureOf(item)] = testbed.Classes()[item];
  }
  RowVector weights = RowVector::Zero(std::ssize(families));
  for (const FamilyRating& entry :
       RecommendFromLabels(testbed.Searched().Store(), labels, job).families) {
    const auto found = std::ranges::find(families, entry.family, &FamilyRows::family);
    if (found != families.end()) weights[found - families.begin()] = entry.weight;
  }
  return weights;
}

// Higher is better in each. MMD comes last.
NamedRows ScoreByEveryCriterion(const DescribedItems& training,
                                const VoteScores& scores_by_criterion) {
  Matrix rivals(5, training.families.size());
  for (Index f = 0; f < rivals.cols(); ++f) {
    const Matrix rows = WithUnitVariance(training.families[f].rows);
    const Compactness compactness = MeasureCompactness(rows, training.classes);
    rivals.col(f) << -compactness.scatter, -compactness.extent, -compactness.covariance,
        ClassSeparability(rows, training.classes), MarginalDiversity(rows, training.classes);
  }
  return {{"vote", scores_by_criterion.Votes()},
          {"mi", scores_by_criterion.mutual_information},
          {"icr", scores_by_criterion.inner_cluster_relation},
          {"ppmc", scores_by_criterion.class_correlation},
          {"sw1", rivals.row(0)},
          {"sw2", rivals.row(1)},
          {"sw3", rivals.row(2)},
          {"separability", rivals.row(3)},
          {"mmd", rivals.row(4)}};
}

// Row i gives weight 1 to the i + 1 best families.
Matrix BestFew(const RowVector& scores) {
  Matrix weightings = Matrix::Zero(scores.size(), scores.size());
  Index remaining = scores.size();
  for (const Index f : BestFirst(scores)) weightings.col(f).tail(remaining--).setOnes();
  return weightings;
}

SelectionOutcome RunSelection(std::string_view name, const DescribedItems& all,
                              const Division& division, const NamedRows& further_weightings,
                              const RetrievalOptions& options, const Job& job) {
  const DescribedItems training = all.Only(division.training);
  const VoteScores scores_by_criterion = Vote(training.families, training.classes, job);
  const NamedRows criteria = ScoreByEveryCriterion(training, scores_by_criterion);
  const RowVector votes = scores_by_criterion.Votes();
  const RowVector rank_weights = RankWeights(votes);
  const Index count = votes.size();
  const auto cut = static_cast<Index>(CutAtSharpestDrop(votes));
  NamedRows weightings = {{"equal", RowVector::Ones(count)},
                          {"cut", BestFew(votes).row(cut - 1)},
                          {"eq17", rank_weights}};
  weightings.insert(weightings.end(), further_weightings.begin(), further_weightings.end());

  Matrix tried(3 * count + std::ssize(weightings), count);
  tried.topRows(3 * count) << Matrix::Identity(count, count), BestFew(votes),
      BestFew(criteria.back().second);
  for (Index i = 0; i < std::ssize(weightings); ++i)
    tried.row(3 * count + i) = weightings[i].second;
  const DescribedItems unseen = all.Only(division.unseen);
  const RowVector on_all = MeasureWeightings(all.families, all.classes, tried, options, job);
  const RowVector on_unseen =
      MeasureWeightings(unseen.families, unseen.classes, tried, options, job);
  const auto precision = [&](Index row) {
    return AllAndUnseen<float>{on_all[row], on_unseen[row]};
  };

  SelectionOutcome outcome{.features_name = name};
  for (const Index f : BestFirst(votes)) {
    const Index rank = std::ssize(outcome.features);
    FamilyRating recommendation =
        scores_by_criterion.RatingOf(f, all.families[f].family, rank_weights[f]);
    recommendation.recommended = rank < cut;
    outcome.features.push_back(
        {recommendation, precision(f), precision(count + rank), precision(2 * count + rank)});
  }
  for (const auto& [criterion, scores] : criteria) {
    outcome.criteria.push_back({criterion,
                                {PerformanceValue(scores, on_all.head(count)),
                                 PerformanceValue(scores, on_unseen.head(count))},
                                {RankCorrelation(scores, on_all.head(count)),
                                 RankCorrelation(scores, on_unseen.head(count))}});
  }
  for (Index i = 0; i < std::ssize(weightings); ++i) {
    outcome.weightings.push_back({weightings[i].first, precision(3 * count + i)});
  }
  return outcome;
}

}  // namespace

std::vector<SelectionOutcome> RunSelectionExperiments(const Testbed& testbed,
                                                      const SelectionOptions& options,
                                                      const Job& job) {
  const Division division = DivideItems(testbed, options.training_classes);
  const auto run = [&](std::string_view name, std::vector<FamilyRows> families,
                       const NamedRows& weightings = {}) {
    const DescribedItems all{std::move(families),
                             {testbed.Classes().begin(), testbed.Classes().end()}};
    return RunSelection(name, all, division, weightings, options.retrieval, job);
  };
  const std::vector<FamilyRows> signatures = SearchedSignatures(testbed);
  return {run("thirteen", GlobalVectors(testbed,
                                        {"hsv-128", "hsv-64", "hsv-16", "rgb-128", "rgb-64",
                                         "rgb-16", "yuv-128", "yuv-64", "yuv-16", "gabor", "glcm",
                                         "edges", "dominant-colours"},
                                        job)),
          run("colour", GlobalVectors(testbed,
                                      {"hsv-32", "hsv-16", "hsv-8", "rgb-32", "rgb-16", "rgb-8",
                                       "yuv-32", "yuv-16", "yuv-8"},
                                      job)),
          run("search", signatures,
              {{"no-labels", WeightsOfSearch(testbed, signatures, {}, job)},
               {"labels", WeightsOfSearch(testbed, signatures, division.training, job)}})};
}

}  // namespace akin
