#include "core/index/update.h"

#include <algorithm>

#include "core/index/collection_recommendation.h"
#include "core/index/drift.h"
#include "core/index/table.h"
#include "core/index/training.h"
#include "core/store/catalogue.h"

namespace akin {
namespace {

using Sample = std::vector<FingerprintedPicture>;

// Decides which segment each family is to have, and trains those that are missing.
class SegmentPlanner {
 public:
  SegmentPlanner(Collection& collection, FamilySet unfinished, const TrainingOptions& options)
      : collection_(collection), unfinished_(unfinished), options_(options) {}

  Segments Run(const Segments& published, FamilySet families, const Job& job) {
    for (const FamilyIndex family : MembersOf(families)) {
      Sample sample = SampleOfFamily(collection_, family, options_.sample_size);
      if (!sample.empty()) samples_[family] = std::move(sample);
    }
    drifted_ =
        std::ranges::any_of(published, [&](const auto& entry) { return Drifted(entry.second); });

    Segments chosen = published;
    const Segments filling = LoadSegments(collection_, Publication::kFilling);
    std::map<Sample, Segments> to_train;  // Families with one sample are trained together.
    for (const auto& [family, sample] : samples_) {
      if (published.contains(family) && Fits(published.at(family))) continue;
      if (filling.contains(family) && Fits(filling.at(family))) {
        chosen[family] = filling.at(family);
        continue;
      }
      const std::size_t size =
          unfinished_[family] ? options_.provisional_sample_size : sample.size();
      to_train[{sample.begin(), sample.begin() + std::min(size, sample.size())}][family] =
          NewSegment(family);
    }
    for (auto& [pictures, segments] : to_train) {
      TrainSegments(collection_, segments, pictures, job);
      for (const auto& [family, segment] : segments) chosen[family] = segment;
    }
    return chosen;
  }

 private:
  bool Drifted(const IndexSegment& segment) const {
    return samples_.contains(segment.family) && !unfinished_[segment.family] && Fits(segment) &&
           ExcessLoss(collection_, segment, samples_.at(segment.family)) >
               options_.most_excess_loss;
  }

  bool Fits(const IndexSegment& segment) const {
    if (!segment.IsCurrent()) return false;
    const double overlap = SampleOverlap(segment, samples_.at(segment.family));
    const bool small = segment.sample.size() < options_.sample_size;
    if (unfinished_[segment.family])
      return !small || overlap > options_.least_overlap_if_provisional;
    if (segment.provisional) return false;
    if (drifted_) return overlap == 1;
    return overlap >= (small ? options_.least_overlap_if_small : options_.least_overlap);
  }

  IndexSegment NewSegment(FamilyIndex family) const {
    IndexSegment segment{.family = family,
                         .recipe = RecipeOf(family),
                         .trained_at = CollectionRevision(collection_),
                         .provisional = unfinished_[family]};
    for (const FingerprintedPicture& picture : samples_.at(family)) {
      segment.sample.push_back(picture.fingerprint);
    }
    return segment;
  }

  Collection& collection_;
  FamilySet unfinished_;
  const TrainingOptions& options_;
  std::map<FamilyIndex, Sample> samples_;
  bool drifted_ = false;
};

// Those whose extractors can run, and those that have a segment of the present recipe.
FamilySet FamiliesToIndex(const Segments& published) {
  FamilySet families = FamiliesWhere(
      [](const Extractor& extractor) { return extractor.IsSearched() && extractor.IsAvailable(); });
  for (const auto& [family, segment] : published) {
    if (segment.IsCurrent()) families.set(family);
  }
  return families;
}

bool SameSegments(const Segments& a, const Segments& b) {
  const auto id = [](const auto& entry) { return entry.second.id; };
  return std::ranges::equal(a, b, {}, id, id);
}

}  // namespace

bool UpdateSignatures(Collection& collection, const Job& job, FamilySet unfinished,
                      const TrainingOptions& options) {
  const std::int64_t revision = CollectionRevision(collection);
  const Segments published = LoadSegments(collection, Publication::kPublished);
  const FamilySet families = FamiliesToIndex(published);
  const bool reflects_pictures = IndexRevision(collection) == revision;
  const auto is_final = [&](FamilyIndex family) {
    const auto found = published.find(family);
    return found != published.end() && found->second.IsCurrent() && !found->second.provisional;
  };
  if (reflects_pictures && std::ranges::all_of(MembersOf(families), is_final)) return false;
  if (CountPictures(collection) == 0) {
    PublishSegments(collection, {}, revision);
    RemoveSignatureCache(collection);
    return !published.empty();
  }

  const Segments segments =
      SegmentPlanner(collection, unfinished, options).Run(published, families, job);
  const bool retrained = !SameSegments(segments, published);
  if (reflects_pictures && !retrained) return false;
  EncodeMissing(collection, segments, published, job);
  std::optional<Recommendation> recommendation;
  if (retrained)
    recommendation = RecommendForSegments(collection, segments, ChosenLabels(collection), job);

  WriteTransaction transaction(collection);
  if (recommendation) SaveRecommendation(collection, *recommendation);
  PublishSegments(collection, segments, revision);
  transaction.Commit();
  const SignatureTable ready_for_searches(collection, job);
  return true;
}

}  // namespace akin
