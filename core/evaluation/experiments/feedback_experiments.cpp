#include "core/evaluation/experiments/feedback_experiments.h"

#include <algorithm>
#include <atomic>
#include <ctime>

#include "core/base/parallel.h"
#include "core/evaluation/baselines.h"
#include "core/evaluation/experiments/items.h"
#include "core/features/region_features.h"
#include "core/index/training.h"
#include "core/ml/codebook/codebook_size.h"
#include "core/platform/process.h"
#include "core/store/descriptions.h"

namespace akin {
namespace {

double ThreadMilliseconds() {
  return std::chrono::duration<double, std::milli>(ThreadCpuTime()).count();
}

// What Searcher does for the published methods, on memberships that need not be the stored ones.
FeedbackOutcome RunPublished(const Testbed& testbed, const MembershipRows& memberships,
                             const PublishedOptions& method, const ProtocolOptions& options,
                             const Job& job) {
  const std::vector<std::size_t> shuffled = ShuffledItems(testbed);
  const auto rows_of = [&](std::span<const std::size_t> items) {
    return MembershipRows(memberships(items, Eigen::all));
  };
  std::atomic<double> rounds = 0;
  std::atomic<double> milliseconds = 0;
  std::atomic<double> axes = 0;
  std::atomic<double> combined = 0;
  const Ranker ranker = [&](const MarkedItems& marks, std::size_t count) {
    const double start = ThreadMilliseconds();
    const auto is_marked = [&](std::size_t item) {
      return item == marks.query || std::ranges::count(marks.relevant, item) > 0 ||
             std::ranges::count(marks.irrelevant, item) > 0;
    };
    const PublishedMethod learned(rows_of(RelevantWithQuery(marks)), rows_of(marks.irrelevant),
                                  rows_of(FirstUnmarked(shuffled, kWeakNegatives, is_marked)),
                                  method);
    const Vector scores = learned.Score(memberships);
    if (!learned.Steps().empty()) {
      rounds += 1;
      milliseconds += ThreadMilliseconds() - start;
      axes += learned.Steps().size();
      combined += std::ranges::count_if(learned.Steps(), &BoostingStep::IsCombined);
    }
    return BestUnmarked(scores.transpose(), marks, count);
  };
  return {.method = method,
          .rounds = RunProtocol(testbed.Classes(), ranker, options, job).rounds,
          .combined_share = combined / std::max<double>(axes, 1),
          .cpu_milliseconds = milliseconds / std::max<double>(rounds, 1)};
}

Matrix TrainingRegions(const Collection& collection) {
  const IndexSegment segment =
      LoadSegments(collection, Publication::kPublished).at(RegionsFamily());
  if (segment.provisional) throw Error("Indexing has not finished. Run it again first.");
  const auto pictures = SampleOfFamily(collection, RegionsFamily(), segment.sample.size());
  return SampleLocalVectors(SampleFeatures(collection, RegionsFamily(), pictures), {}).rows;
}

}  // namespace

std::vector<CodebookOutcome> RunCodebookExperiment(const Testbed& testbed,
                                                   const ProtocolOptions& options, const Job& job) {
  const Collection& collection = testbed.Searched().Store();
  std::vector<FeatureSet> regions(testbed.Classes().size());
  ParallelFor(regions.size(), [&](std::size_t item) {
    job.ThrowIfCancelled();
    regions[item] = LoadFeatures(collection, testbed.PictureOf(item), RegionsFamily()).value();
  });
  const Matrix features = TrainingRegions(collection);
  const SignatureOptions& encoding = Extractors()[RegionsFamily()].signature;
  FuzzyCodebook codebook{FitRegionProjection(features, {encoding.blocks, encoding.local_size})};

  std::vector<CodebookOutcome> outcomes;
  const auto measure = [&](const CodebookCandidate& candidate) {
    codebook.mixture = candidate.mixture;
    MembershipRows memberships(regions.size(), codebook.Size());
    ParallelFor(regions.size(), [&](std::size_t item) {
      memberships.row(item) = QuantiseMemberships(
          codebook.Memberships(regions[item].local, WeightsOf(regions[item].places)));
    });
    if (candidate.accepted && !outcomes.empty()) outcomes.back().chosen = false;
    outcomes.push_back({codebook.Size(), candidate.independent_share, candidate.accepted,
                        RunPublished(testbed, memberships, {}, options, job).rounds.back()});
    return true;
  };
  VisitCodebookCandidates(MixtureRows(codebook.projection, features), job, measure);
  return outcomes;
}

std::vector<FeedbackOutcome> RunAxesExperiment(const Testbed& testbed,
                                               const ProtocolOptions& options, const Job& job) {
  const std::vector<TableRow> rows = RowsOfItems(testbed);
  const MembershipRows memberships = testbed.Searched().Table().Memberships(rows, RegionsFamily());
  std::vector<FeedbackOutcome> outcomes;
  for (const bool combine : {false, true}) {
    for (const int axes : {15, 60, 150}) {
      outcomes.push_back(
          RunPublished(testbed, memberships, {.combine = combine, .axes = axes}, options, job));
    }
  }
  outcomes.push_back(RunPublished(testbed, memberships, {.parts = 0}, options, job));
  return outcomes;
}

}  // namespace akin
