#include "core/index/drift.h"

#include <algorithm>

#include "core/store/descriptions.h"

namespace akin {
namespace {

bool WasTrainedOn(const IndexSegment& segment, const FingerprintedPicture& picture) {
  return std::ranges::binary_search(segment.sample, picture.fingerprint);
}

// The mean squared distance of the pictures from the reduction's subspace, plus a little of that
// from its mean, which keeps the figure steady where the reduction loses nothing.
double MeanLoss(const Collection& collection, FamilyIndex family, const Pca& reduction,
                std::span<const PictureId> pictures) {
  constexpr double kKeptShare = 0.05;
  Matrix rows(pictures.size(), reduction.mean.size());
  for (Eigen::Index i = 0; i < rows.rows(); ++i) {
    rows.row(i) = LoadFeatures(collection, pictures[i], family).value().global - reduction.mean;
  }
  Matrix directions = reduction.basis;
  NormaliseRows(directions);
  const double kept = DotProducts(rows, directions).squaredNorm();
  return (rows.squaredNorm() - (1 - kKeptShare) * kept) / static_cast<double>(pictures.size());
}

}  // namespace

double SampleOverlap(const IndexSegment& segment, std::span<const FingerprintedPicture> sample) {
  const auto shared = std::ranges::count_if(
      sample, [&](const FingerprintedPicture& picture) { return WasTrainedOn(segment, picture); });
  return static_cast<double>(shared) /
         static_cast<double>(std::max(sample.size(), segment.sample.size()));
}

double ExcessLoss(const Collection& collection, const IndexSegment& segment,
                  std::span<const FingerprintedPicture> sample) {
  constexpr std::size_t kMostMeasured = 200;
  const Extractor& extractor = Extractors()[segment.family];
  if (!extractor.IsStored() || extractor.signature.local == LocalEncoding::kFuzzyCodebook) return 0;
  std::vector<PictureId> seen;
  std::vector<PictureId> unseen;
  for (const FingerprintedPicture& picture : sample) {
    (WasTrainedOn(segment, picture) ? seen : unseen).push_back(picture.id);
  }
  if (seen.empty() || unseen.empty()) return 0;
  const Pca reduction = LoadEncoder(collection, segment).reduction;
  const auto loss_of = [&](std::span<const PictureId> pictures) {
    return MeanLoss(collection, segment.family, reduction,
                    pictures.first(std::min(pictures.size(), kMostMeasured)));
  };
  // A tiny sample lies wholly in its subspace, so even one unlike picture is taken for one of them.
  constexpr std::size_t kTinySample = 128;
  constexpr double kLeastShareIfTiny = 0.1;
  const double unseen_share =
      std::max(static_cast<double>(unseen.size()) / static_cast<double>(sample.size()),
               sample.size() < kTinySample ? kLeastShareIfTiny : 0);
  return unseen_share * (loss_of(unseen) / std::max(loss_of(seen), 1e-12) - 1);
}

}  // namespace akin
