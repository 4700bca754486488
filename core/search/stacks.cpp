#include "core/search/stacks.h"

#include <algorithm>
#include <chrono>
#include <opencv2/imgproc.hpp>

#include "core/collection/catalogue.h"
#include "core/collection/descriptions.h"
#include "core/image/thumbnail.h"

namespace akin {
namespace {

using Eigen::Index;

// Pictures of one stack score alike, so each is compared only with this many before it.
constexpr Index kStackReach = 128;
constexpr float kCopySimilarity = 0.75F;
// Among fewer pictures than this, signatures magnify what little tells two copies apart.
constexpr std::size_t kFewPictures = 300;
constexpr float kBurstSimilarity = 0.4F;
constexpr std::chrono::seconds kBurstGap{2};
constexpr double kCopyTolerance = 18;  // In grey levels, for any cell of the miniature.

class StackedPicture {
 public:
  StackedPicture(const Collection& collection, PictureId id) : collection_(&collection), id_(id) {}

  bool Joins(StackedPicture& other, float similarity, bool among_few) {
    if ((similarity < kBurstSimilarity && !among_few) || !Facts() || !other.Facts()) return false;
    if (facts_->fingerprint == other.facts_->fingerprint) return true;
    if (similarity >= kBurstSimilarity && facts_->dated && other.facts_->dated &&
        std::chrono::abs(facts_->taken - other.facts_->taken) <= kBurstGap) {
      return true;
    }
    // Signatures are relative to the collection, so the pixels have the last word.
    return (similarity >= kCopySimilarity || among_few) &&
           cv::norm(Miniature(), other.Miniature(), cv::NORM_INF) <= kCopyTolerance;
  }

 private:
  bool Facts() {
    if (!facts_) facts_ = LoadPicture(*collection_, id_);
    return facts_.has_value();
  }

  const cv::Mat3b& Miniature() {
    if (miniature_.empty()) {
      cv::resize(DecodeThumbnail(LoadThumbnail(*collection_, id_)), miniature_, {12, 12}, 0, 0,
                 cv::INTER_AREA);
    }
    return miniature_;
  }

  const Collection* collection_;
  PictureId id_;
  std::optional<Picture> facts_;
  cv::Mat3b miniature_;
};

}  // namespace

std::vector<Hit> FoldIntoStacks(const SearchIndex& index, std::span<const ScoredRow> ranked,
                                std::size_t count) {
  const SignatureTable& table = index.Table();
  const Blocks blocks = index.Weigh({}, /*learned=*/{});
  std::vector<Hit> hits;
  std::vector<TableRow> rows;
  std::vector<StackedPicture> pictures;
  std::vector<std::size_t> hit_of;
  for (Index first = 0; first < std::ssize(ranked) && hits.size() <= count; first += kStackReach) {
    const Index size = std::min(kStackReach, std::ssize(ranked) - first);
    const Index earliest = std::max<Index>(first - kStackReach, 0);
    for (const ScoredRow& entry : ranked.subspan(first, size)) {
      rows.push_back(entry.row);
      pictures.emplace_back(index.Store(), table.Id(entry.row));
    }
    const Matrix values = Weighted(table.Values(std::span(rows).subspan(earliest)), blocks);
    const Matrix products = DotProducts(values.bottomRows(size), values);
    const Vector lengths = values.rowwise().squaredNorm();
    for (Index i = first; i < first + size; ++i) {
      Index other = i - 1;
      for (; other >= earliest; --other) {
        // By distance, since the signatures are zero where all pictures are the same.
        const float similarity = 1 + products(i - first, other - earliest) -
                                 (lengths[i - earliest] + lengths[other - earliest]) / 2;
        if (pictures[i].Joins(pictures[other], similarity, table.Size() < kFewPictures)) break;
      }
      if (other >= earliest) {
        hit_of.push_back(hit_of[other]);
        hits[hit_of[i]].stacked.push_back(table.Id(rows[i]));
      } else {
        hit_of.push_back(hits.size());
        hits.push_back({table.Id(rows[i]), ranked[i].score});
      }
    }
  }
  hits.resize(std::min(count, hits.size()));
  return hits;
}

}  // namespace akin
