#include "core/search/stacks.h"

#include <algorithm>
#include <chrono>
#include <opencv2/imgproc.hpp>
#include <set>

#include "core/base/parallel.h"
#include "core/image/thumbnail.h"
#include "core/store/catalogue.h"
#include "core/store/descriptions.h"

namespace akin {
namespace {

using Eigen::Index;

// Pictures of one stack score alike, so results are taken in batches of this size, and compared
// only within theirs and with the one before.
constexpr Index kStackBatch = 128;
constexpr float kCopySimilarity = 0.75F;
// Among fewer pictures than this, signatures magnify what little tells two copies apart.
constexpr std::size_t kFewPictures = 300;
constexpr float kBurstSimilarity = 0.4F;
constexpr std::chrono::seconds kBurstGap{2};
constexpr double kCopyTolerance = 18;  // In grey levels, for any cell of the miniature.

struct Stackable {
  std::optional<Picture> facts;  // None if it has left the collection.
  std::optional<Index> partner;  // An earlier result that it belongs with.
  std::vector<Index> suspects;   // Earlier results that it belongs with if the pixels agree.
  cv::Mat3b miniature;
};

bool IsCopyOrBurst(const Picture& a, const Picture& b, float similarity) {
  return a.fingerprint == b.fingerprint ||
         (similarity >= kBurstSimilarity && a.HasTimeOfDay() && b.HasTimeOfDay() &&
          std::chrono::abs(a.taken - b.taken) <= kBurstGap);
}

// Empty if the picture has left the collection.
cv::Mat3b Miniature(const Collection& collection, PictureId picture) {
  const Bytes jpeg = LoadThumbnail(collection, picture);
  cv::Mat3b miniature;
  if (!jpeg.empty()) cv::resize(DecodeThumbnail(jpeg), miniature, {12, 12}, 0, 0, cv::INTER_AREA);
  return miniature;
}

bool LookTheSame(const cv::Mat3b& a, const cv::Mat3b& b) {
  return !a.empty() && !b.empty() && cv::norm(a, b, cv::NORM_INF) <= kCopyTolerance;
}

class Stacker {
 public:
  explicit Stacker(const SearchIndex& index)
      : index_(index), blocks_(index.Weigh({}, FamiliesWhere([](const Extractor& extractor) {
                                             return extractor.schedule != Schedule::kDeferred;
                                           }))) {}

  void Add(std::span<const ScoredRow> batch) {
    const Index first = std::ssize(results_);
    std::vector<TableRow> rows;
    std::vector<PictureId> ids;
    for (const ScoredRow& entry : batch) {
      rows.push_back(entry.row);
      ids.push_back(index_.Table().Id(entry.row));
    }
    for (std::optional<Picture>& facts : LoadPictures(index_.Store(), ids)) {
      results_.push_back({std::move(facts)});
    }
    Matrix values = Weighted(index_.Table().Values(rows), blocks_);
    Compare(values, first, values, first);
    if (first > 0) Compare(values, first, batch_before_, first - batch_before_.rows());
    batch_before_ = std::move(values);
    ComparePixels(first);
  }

  std::optional<Index> PartnerOf(Index result) const { return results_[result].partner; }

 private:
  // The rows of each matrix are the results from its `first` on.
  void Compare(const Matrix& later, Index first_later, const Matrix& earlier, Index first_earlier) {
    const bool among_few = index_.Table().Size() < kFewPictures;
    // By distance, since the signatures are zero where all pictures are the same.
    Matrix similarities = DotProducts(later, earlier).array() + 1;
    similarities.colwise() -= later.rowwise().squaredNorm() / 2;
    similarities.rowwise() -= earlier.rowwise().squaredNorm().transpose() / 2;
    for (Index i = 0; i < later.rows(); ++i) {
      Stackable& result = results_[first_later + i];
      Index j = std::min(earlier.rows(), first_later + i - first_earlier);
      while (--j >= 0 && result.facts && !result.partner) {
        const std::optional<Picture>& other = results_[first_earlier + j].facts;
        if (!other) continue;
        if (IsCopyOrBurst(*result.facts, *other, similarities(i, j))) {
          result.partner = first_earlier + j;
        } else if (similarities(i, j) >= kCopySimilarity || among_few) {
          result.suspects.push_back(first_earlier + j);
        }
      }
    }
  }

  // Signatures are relative to the collection, so the pixels have the last word.
  void ComparePixels(Index first) {
    std::set<Stackable*> compared;
    for (Stackable& result : std::span(results_).subspan(first)) {
      if (result.partner) result.suspects.clear();
      for (const Index suspect : result.suspects) compared.insert({&result, &results_[suspect]});
    }
    const std::vector pending(compared.begin(), compared.end());
    ParallelFor(pending.size(), [&](std::size_t i) {
      cv::Mat3b& miniature = pending[i]->miniature;
      if (miniature.empty()) miniature = Miniature(index_.Store(), pending[i]->facts->id);
    });
    for (Stackable& result : std::span(results_).subspan(first)) {
      const auto copy = std::ranges::find_if(result.suspects, [&](Index suspect) {
        return LookTheSame(result.miniature, results_[suspect].miniature);
      });
      if (copy != result.suspects.end()) result.partner = *copy;
    }
  }

  const SearchIndex& index_;
  Blocks blocks_;
  std::vector<Stackable> results_;
  Matrix batch_before_;
};

}  // namespace

std::vector<Hit> FoldIntoStacks(const SearchIndex& index, std::span<const ScoredRow> ranked,
                                std::size_t count, const Job& job) {
  Stacker stacker(index);
  std::vector<Hit> hits;
  std::vector<std::size_t> hit_of;
  for (Index first = 0; first < std::ssize(ranked) && hits.size() <= count; first += kStackBatch) {
    const auto batch = ranked.subspan(first, std::min(kStackBatch, std::ssize(ranked) - first));
    job.ThrowIfCancelled();
    stacker.Add(batch);
    for (const ScoredRow& entry : batch) {
      const PictureId picture = index.Table().Id(entry.row);
      if (const std::optional<Index> partner = stacker.PartnerOf(std::ssize(hit_of))) {
        hit_of.push_back(hit_of[*partner]);
        hits[hit_of.back()].stacked.push_back(picture);
      } else {
        hit_of.push_back(hits.size());
        hits.push_back({picture, entry.score});
      }
    }
  }
  hits.resize(std::min(count, hits.size()));
  return hits;
}

std::size_t RowsToFold(std::size_t count) { return (count / kStackBatch + 1) * kStackBatch; }

}  // namespace akin
