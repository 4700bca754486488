#include "core/image/copies/verdict.h"

#include <array>

#include "core/image/copies/border.h"
#include "core/image/copies/comparison.h"
#include "core/image/copies/overlap.h"

namespace akin {
namespace {

constexpr std::size_t kLeastAnchors = 12;
constexpr double kLeastAnchored = 0.4;
constexpr double kLeastAnchoredInBurst = 0.3;
constexpr int kLeastCornersOfPhoto = 30;  // A letter on a gradient is shaded too.
constexpr int kLeastCornersOfFlatEdit = 80;
constexpr double kLeastContained = 0.85;  // Of one picture in the other.
constexpr int kLargestIcon = 128 * 128;
constexpr double kLeastCrop = 0.04;
constexpr std::chrono::minutes kLeastClockChange{15};  // As when a time zone is corrected.

Differences DifferencesOfShape(const ComparedPicture& first, const ComparedPicture& second,
                               const PixelMap& map) {
  const cv::Size from = first.thumbnail.size();
  const cv::Size to = second.thumbnail.size();
  const PixelMap m = Resizing(to, second.size) * map * Resizing(first.size, from);
  const bool mirrored = cv::determinant(m) < 0;
  const double stretch = std::hypot(m(0, 0), m(1, 0)) / std::hypot(m(0, 1), m(1, 1));
  // A mirrored picture is not also turned if its rows are still level.
  const bool turned = std::abs(m(1, 0)) > 0.007 * std::abs(m(0, 0)) || (!mirrored && m(0, 0) < 0);
  Differences differences = 0;
  if (ShareInside(from, map, to) < 0.99) {
    differences |= IsBorderAround(to, map.inv(), first.thumbnail) ? kUnframed : kCropped;
  }
  if (ShareInside(to, map.inv(), from) < 0.99) {
    differences |= IsBorderAround(from, map, second.thumbnail) ? kFramed : kUncropped;
  }
  if (ScaleOf(m) < 0.98) differences |= kSmaller;
  if (ScaleOf(m) > 1 / 0.98) differences |= kLarger;
  if (turned) differences |= kTurned;
  if (mirrored) differences |= kMirrored;
  if (std::abs(std::log(stretch)) > 0.03) differences |= kStretched;
  return differences;
}

Verdict VerdictOf(Differences differences) {
  return {(differences & ~(kSmaller | kLarger)) == 0 ? Likeness::kCopy : Likeness::kEdit,
          differences};
}

// Confirms or overturns what the thumbnails suggest. None if an original cannot be read.
std::optional<Verdict> LookCloser(const ComparedPicture& first, const ComparedPicture& second,
                                  const PixelMap& map, Verdict suggested, ToneModel model) {
  const cv::Mat3b a = first.read_original ? first.read_original() : cv::Mat3b();
  const cv::Mat3b b = second.read_original && !a.empty() ? second.read_original() : cv::Mat3b();
  if (b.empty()) return std::nullopt;
  const std::optional<Overlap> originals =
      Superimpose(a, b,
                  Resizing(second.thumbnail.size(), b.size()) * map *
                      Resizing(a.size(), first.thumbnail.size()));
  return originals && HaveSameStrokes(*originals, model) ? suggested : Verdict{};
}

std::optional<Verdict> VerifyFlatPictures(const ComparedPicture& first,
                                          const ComparedPicture& second, const Overlap& overlap,
                                          Differences shape) {
  const std::optional<Differences> tones = CompareFlatPictures(overlap);
  if (!tones) return Verdict{};
  const Verdict verdict = VerdictOf(shape | *tones);
  // A turned arrow or a recoloured icon is another picture; a turned or darker page is not.
  if (verdict.likeness == Likeness::kEdit && overlap.corners < kLeastCornersOfFlatEdit)
    return Verdict{};
  return LookCloser(first, second, overlap.map, verdict, ToneModel::kLevels);
}

std::optional<Verdict> VerifyPhotos(const ComparedPicture& first, const ComparedPicture& second,
                                    const Overlap& overlap, Differences shape, bool contained) {
  const std::optional<PhotoComparison> comparison = ComparePhotos(overlap);
  if (!comparison || (!contained && (comparison->differences & (kFramed | kUnframed)) == 0))
    return Verdict{};
  // A border that hides part of the other picture is also what reaches beyond it.
  if ((comparison->differences & kFramed) != 0) shape &= ~(kUncropped | kUnframed);
  if ((comparison->differences & kUnframed) != 0) shape &= ~(kCropped | kFramed);
  const Verdict verdict = VerdictOf(shape | comparison->differences);
  const bool marked = (comparison->differences & (kMarked | kUnmarked)) != 0;
  // From a tripod, what is new at another time is no watermark.
  if (marked && first.taken && second.taken && first.taken != second.taken) return Verdict{};
  // Two screenshots of one wallpaper have one size and no date, and differ in the smallest text.
  const bool may_be_screens = first.size == second.size && !first.taken && !second.taken;
  const bool in_doubt =
      verdict.likeness == Likeness::kCopy
          ? comparison->faint_change || comparison->has_paper || may_be_screens
          : comparison->faint_change && comparison->has_paper && comparison->differences == 0;
  if (!in_doubt) return verdict;
  return LookCloser(first, second, overlap.map, verdict, ToneModel::kGrading);
}

bool IsBurstOf(const Overlap& overlap, double shared, Differences shape) {
  return shared >= 0.7 && (shape & (kMirrored | kStretched)) == 0 && overlap.map(0, 0) > 0.8;
}

// Whether the frame has shifted at one scale. An edit of the same size is enlarged, if it is moved.
bool IsShaken(const Overlap& overlap, cv::Size size) {
  constexpr double kLeastShake = 0.3;  // Pixels.
  const cv::Vec3d middle(size.width / 2.0, size.height / 2.0, 1);
  return std::abs(std::log(ScaleOf(overlap.map))) < 0.01 &&
         cv::norm(overlap.map * middle - middle) > kLeastShake;
}

}  // namespace

std::vector<std::string_view> NamesOf(Differences differences) {
  static constexpr std::array kNames = {
      "cropped",  "uncropped", "smaller",  "larger", "marked",   "unmarked",   "framed",
      "unframed", "grey",      "coloured", "turned", "mirrored", "recoloured", "stretched"};
  std::vector<std::string_view> names;
  for (std::size_t bit = 0; bit < kNames.size(); ++bit) {
    if ((differences >> bit & 1) != 0) names.emplace_back(kNames[bit]);
  }
  return names;
}

Differences Reversed(Differences differences) {
  constexpr int kLower =
      kCropped | kSmaller | kMarked | kFramed | kGrey;  // The bit above each is its opposite.
  return (differences & ~(kLower | kLower << 1)) | (differences & kLower) << 1 |
         (differences >> 1 & kLower);
}

std::optional<Verdict> Verify(const ComparedPicture& first, const ComparedPicture& second,
                              const PixelMap& map) {
  const bool dated = first.taken && second.taken;
  const auto gap = dated ? std::chrono::abs(*first.taken - *second.taken) : std::chrono::seconds{};
  const bool one_moment = dated && gap <= kLongestBurstGap;
  const double least_share = one_moment ? kLeastAnchoredInBurst : kLeastAnchored;
  const std::optional<Overlap> overlap =
      Superimpose(first.thumbnail, second.thumbnail, map, least_share);
  if (!overlap || overlap->anchors.size() < kLeastAnchors ||
      overlap->AnchoredShare() < least_share) {
    return Verdict{};
  }
  const cv::Size from = first.thumbnail.size();
  const cv::Size to = second.thumbnail.size();
  const auto [shared, contained] =
      std::minmax({ShareInside(from, overlap->map, to), ShareInside(to, overlap->map.inv(), from)});
  const Differences shape = DifferencesOfShape(first, second, overlap->map);
  const bool icons = std::max(first.size.area(), second.size.area()) <= kLargestIcon;
  const bool photos = !icons && overlap->corners >= kLeastCornersOfPhoto && ShowsPhoto(*overlap);

  // Frames of one camera have one size. Their times tell them apart or, within a second, its shake.
  const bool frames = photos && dated && first.size == second.size;
  const bool burst = photos && one_moment && IsBurstOf(*overlap, shared, shape);
  if (burst && (gap.count() > 0 || (frames && IsShaken(*overlap, from)))) {
    return Verdict{Likeness::kBurst};
  }
  if (frames && !one_moment && gap < kLeastClockChange) return Verdict{};

  std::optional<Verdict> verdict = Verdict{};
  if (overlap->AnchoredShare() >= kLeastAnchored && shared >= kLeastCrop) {
    if (photos) {
      verdict = VerifyPhotos(first, second, *overlap, shape, contained >= kLeastContained);
    } else if (contained >= kLeastContained) {
      verdict = VerifyFlatPictures(first, second, *overlap, shape);
    }
  }
  return burst && verdict == Verdict{} ? Verdict{Likeness::kBurst} : verdict;
}

}  // namespace akin
