#include "core/image/copies/comparison.h"

#include <algorithm>
#include <array>
#include <opencv2/imgproc.hpp>

#include "core/base/vectorise.h"

namespace akin {
namespace {

// Shares of the overlap.
constexpr double kLeastShaded = 0.12;
constexpr double kLeastPaper = 0.3;
constexpr double kLeastInsideBorder = 0.2;
constexpr double kLargestMark = 0.12;

constexpr double kMostEdgesUnderMark = 0.3;
constexpr int kLeastShadedAnchors = 12;
constexpr double kLeastPlainBorder = 0.35;  // The share of a border that has one shade.

// Pixels.
constexpr int kShortestMark = 8;
constexpr int kLargestSpeck = 30;
constexpr int kBorderBlur = 4;

// The grey levels by which a copy's colours may drift: on average, and in any one place.
constexpr double kMostToneChange = 4;
constexpr double kMostLocalChange = 20;
constexpr int kLeastColour = 12;

double ShareOf(const cv::Mat1b& part, const cv::Mat1b& whole) {
  return static_cast<double>(cv::countNonZero(part & whole)) / std::max(1, cv::countNonZero(whole));
}

// The run of rows (axis 1) or columns (axis 0) with the highest sum, by Kadane's algorithm.
cv::Range BestRun(const cv::Mat1f& scores, int axis) {
  cv::Mat1f sums;
  cv::reduce(scores, sums, axis, cv::REDUCE_SUM);
  cv::Range best(0, static_cast<int>(sums.total()));
  float best_sum = 0;
  float sum = 0;
  for (int i = 0, start = 0; i < static_cast<int>(sums.total()); ++i) {
    if (sum < 0) std::tie(sum, start) = std::pair(0.0F, i);
    sum += sums(i);
    if (sum >= best_sum) std::tie(best_sum, best) = std::pair(sum, cv::Range(start, i + 1));
  }
  return best;
}

// The rectangle that holds much that agrees and little that differs, less its blurred edge.
cv::Rect AgreeingBox(const cv::Mat1b& differing, const cv::Mat1b& mask) {
  cv::Mat1f scores;
  cv::addWeighted(mask, 0.4, differing, -1, 0, scores, CV_32F);
  cv::Range columns = BestRun(scores, 0);
  const cv::Range rows = BestRun(scores.colRange(columns), 1);
  columns = BestRun(scores.rowRange(rows), 0);
  return {columns.start + kBorderBlur, rows.start + kBorderBlur, columns.size() - 2 * kBorderBlur,
          rows.size() - 2 * kBorderBlur};
}

// The pixels at the commonest grey level within the mask, such as a border's or a page's.
cv::Mat1b Background(const cv::Mat1b& grey, const cv::Mat1b& mask) {
  constexpr int kSpread = 3;
  cv::Mat1f counts;
  cv::calcHist(std::vector<cv::Mat>{grey}, {0}, mask, counts, {256}, {0, 256});
  cv::Point commonest;
  cv::minMaxLoc(counts, nullptr, nullptr, nullptr, &commonest);
  cv::Mat1b background;
  cv::inRange(grey, commonest.y - kSpread, commonest.y + kSpread, background);
  return background;
}

cv::Mat1b Widened(const cv::Mat1b& mask, int pixels) {
  cv::Mat1b wider;
  cv::dilate(mask, wider, cv::Mat1b::ones(2 * pixels + 1, 2 * pixels + 1));
  return wider;
}

// A cropped photo's border lies over what was cropped away. If that is what differs, takes it out
// of the mask: there one picture is mostly of one shade, and the other is not.
Differences LeaveOutBorder(const Overlap& overlap, const cv::Mat1b& differing, cv::Mat1b& mask) {
  const cv::Rect box = AgreeingBox(differing, mask);
  if (box.empty() || box.area() < kLeastInsideBorder * cv::countNonZero(mask)) return 0;
  cv::Mat1b inside = cv::Mat1b::zeros(mask.size());
  inside(box) = 255;
  const cv::Mat1b border = mask & ~Widened(inside, kBorderBlur + 2);
  const double first = ShareOf(Background(overlap.first_grey, border), border);
  const double second = ShareOf(Background(overlap.second_grey, border), border);
  const auto [less, more] = std::minmax(first, second);
  if (more < kLeastPlainBorder || less > 0.65 * more || ShareOf(differing, border) < 0.2) return 0;
  mask &= inside;
  return second > first ? kCropped | kFramed : kUncropped | kUnframed;
}

// A mark adds edges to one picture, or only lightens or only darkens it. Where words were changed,
// each has strokes that the other lacks. Words added on paper make another document.
std::optional<Difference> MarkAt(const Overlap& overlap, const Residual& residual,
                                 const cv::Mat1b& differing, const cv::Mat1b& mask) {
  // Two like things in one studio differ all over, though that is little of the frame.
  const cv::Mat1b shared_edges = (cv::min(residual.first_range, residual.second_range) > 10) & mask;
  if (ShareOf(differing, mask) > kLargestMark ||
      ShareOf(Widened(differing, 4), shared_edges) > kMostEdgesUnderMark) {
    return std::nullopt;
  }
  const auto excess = [&](const cv::Mat1b& range, const cv::Mat1b& other) {
    return cv::mean(cv::Mat1b(range - other), differing)[0];
  };
  const double first = excess(residual.first_range, residual.second_range);
  const double second = excess(residual.second_range, residual.first_range);
  const double lighter = ShareOf(residual.first > residual.second, differing);
  if (std::min(first, second) >= 0.4 * std::max(first, second) && std::abs(lighter - 0.5) < 0.4) {
    return std::nullopt;
  }
  // Words hide as many edges as they add where the photo is busy, and they are mostly white.
  const bool busy = cv::mean(cv::Mat1b(cv::min(residual.first_range, residual.second_range)),
                             differing)[0] > std::max(first, second);
  const bool on_second = busy && std::abs(lighter - 0.5) >= 0.4 ? lighter < 0.5 : second > first;
  const cv::Mat1b paper =
      Background(second > first ? overlap.first_grey : overlap.second_grey, mask);
  if (ShareOf(paper, mask) >= kLeastPaper && ShareOf(paper, differing) > 0.5) return std::nullopt;
  return on_second ? kMarked : kUnmarked;
}

// The largest difference in any channel, over areas too wide for compression to matter. It is 0
// near the edge of the mask.
cv::Mat1b ColourChange(const Overlap& overlap, const cv::Mat1b& mask) {
  constexpr int kRadius = 4;
  cv::Mat3b first;
  cv::Mat3b second;
  cv::blur(overlap.first, first, {2 * kRadius + 1, 2 * kRadius + 1});
  cv::blur(overlap.second, second, {2 * kRadius + 1, 2 * kRadius + 1});
  cv::absdiff(first, second, first);
  std::array<cv::Mat1b, 3> channels;
  cv::split(first, channels.data());
  return cv::max(cv::max(channels[0], channels[1]), channels[2]) & ~Widened(~mask, kRadius);
}

// The most by which red or blue differs from green.
AKIN_VECTORISED int Colourfulness(const cv::Mat3b& picture, const cv::Mat1b& mask) {
  std::uint8_t most = 0;
  const int width = picture.cols;
  for (int y = 0; y < picture.rows; ++y) {
    const std::uint8_t* pixel = picture.ptr(y);
    const std::uint8_t* counts = mask[y];
    for (int x = 0; x < width; ++x, pixel += 3) {
      const auto from_green = [green = pixel[1]](std::uint8_t level) -> std::uint8_t {
        return std::max(level, green) - std::min(level, green);
      };
      most = std::max<std::uint8_t>(
          most, std::max(from_green(pixel[0]), from_green(pixel[2])) & counts[x]);
    }
  }
  return most;
}

// Whether colour follows from brightness alone, as in sepia. Toning adds nothing to a grey photo.
bool IsToned(const cv::Mat3b& picture, const cv::Mat1b& mask) {
  constexpr int kLevelsTogether = 4;
  std::array<cv::Vec3i, 256 / kLevelsTogether> sums{};  // Red and blue less green, and a count.
  const auto for_each_tint = [&](auto visit) {
    for (int y = 0; y < picture.rows; ++y) {
      for (int x = 0; x < picture.cols; ++x) {
        const cv::Vec3i p = picture(y, x);
        if (mask(y, x) != 0) visit(sums[p[1] / kLevelsTogether], p[0] - p[1], p[2] - p[1]);
      }
    }
  };
  for_each_tint([](cv::Vec3i& sum, int red, int blue) { sum += cv::Vec3i(red, blue, 1); });
  bool toned = true;
  for_each_tint([&](const cv::Vec3i& sum, int red, int blue) {
    toned &= std::max(std::abs(red * sum[2] - sum[0]), std::abs(blue * sum[2] - sum[1])) <
             kLeastColour * sum[2];
  });
  return toned;
}

// Says so if one picture is grey and the other clearly is not.
Differences Greying(const Overlap& overlap) {
  const int first = Colourfulness(overlap.first, overlap.mask);
  const int second = Colourfulness(overlap.second, overlap.mask);
  if (std::min(first, second) > 3 || std::max(first, second) < kLeastColour) return 0;
  if (IsToned(second < first ? overlap.first : overlap.second, overlap.mask)) return kRecoloured;
  return second < first ? kGrey : kColoured;
}

bool IsFlat(const cv::Mat1b& grey, const cv::Mat1b& mask) {
  return ShareOf(Background(grey, mask), mask) >= kLeastPaper ||
         ShareOf(ShadedPixels(grey), mask) < kLeastShaded;
}

// Where the hue differs, as under a red arrow or a highlighter.
cv::Mat1b TintedPixels(const Overlap& overlap) {
  constexpr int kLeastTint = 30;
  cv::Mat3s change;
  cv::subtract(overlap.first, overlap.second, change, cv::noArray(), CV_16S);
  std::array<cv::Mat1s, 3> of;
  cv::split(change, of.data());
  return cv::abs(of[0] - of[1]) + cv::abs(of[2] - of[1]) > kLeastTint;
}

}  // namespace

bool ShowsPhoto(const Overlap& thumbnails) {
  const cv::Mat1b first = ShadedPixels(thumbnails.first_grey);
  const cv::Mat1b second = ShadedPixels(thumbnails.second_grey);
  const auto [less, more] =
      std::minmax({ShareOf(first, thumbnails.mask), ShareOf(second, thumbnails.mask)});
  // Compression can pass for shading in one of them.
  if (more < kLeastShaded || less < kLeastShaded / 2) return false;
  // Two screenshots of one program agree all round the different photos that they show.
  cv::Mat1b photo = first & second;
  const cv::Mat1b paper = Background(thumbnails.first_grey, thumbnails.mask);
  if (ShareOf(paper, thumbnails.mask) >= kLeastPaper) {
    cv::Mat1b wide;  // Without the specks of a photo that happen to have the paper's shade.
    cv::morphologyEx(paper, wide, cv::MORPH_OPEN, cv::Mat());
    photo &= ~Widened(wide, 4);
  }
  const auto shaded = [&](cv::Point at) { return photo(at) != 0; };
  const auto agreeing = std::ranges::count_if(thumbnails.anchors, shaded);
  return agreeing >= kLeastShadedAnchors &&
         2 * agreeing >= std::ranges::count_if(thumbnails.unmatched, shaded);
}

std::optional<PhotoComparison> ComparePhotos(const Overlap& thumbnails) {
  const Residual residual = ComputeResidual(thumbnails, ToneModel::kGrading);
  cv::Mat1b mask = thumbnails.mask.clone();
  cv::Mat1b differing = Exceeding(residual, 12, 0.3);
  PhotoComparison comparison;
  if (cv::countNonZero(differing) > 0) {
    comparison.differences = LeaveOutBorder(thumbnails, differing, mask);
    differing &= mask;
  }
  const cv::Mat1b unmarked = mask & ~Widened(differing, 2);
  const cv::Mat1b change = ColourChange(thumbnails, unmarked);
  const Differences greying = Greying(thumbnails);
  if (greying != 0 || cv::mean(change, unmarked)[0] > kMostToneChange ||
      ShareOf(change > kMostLocalChange, unmarked) > 0.01) {
    comparison.differences |= kRecoloured | greying;
    differing = Exceeding(residual, 18, 0.4) & mask;  // No model fits every grading exactly.
  }
  const cv::Rect extent = cv::boundingRect(differing);
  if (std::max(extent.width, extent.height) >= kShortestMark) {
    const std::optional<Difference> mark = MarkAt(thumbnails, residual, differing, mask);
    if (!mark) return std::nullopt;
    comparison.differences |= *mark;
  } else if (cv::countNonZero(differing) > kLargestSpeck) {
    return std::nullopt;
  }
  comparison.faint_change = cv::countNonZero(Exceeding(residual, 7, 0.2)) > 0;
  comparison.has_paper = ShareOf(Background(thumbnails.first_grey, mask), mask) >= kLeastPaper;
  return comparison;
}

std::optional<Differences> CompareFlatPictures(const Overlap& thumbnails) {
  if (cv::countNonZero(Exceeding(ComputeResidual(thumbnails, ToneModel::kLevels), 8, 0.4)) > 0) {
    return std::nullopt;
  }
  const cv::Mat1b change = ColourChange(thumbnails, thumbnails.mask);
  const Differences greying = Greying(thumbnails);
  if (greying != 0 || cv::mean(change, thumbnails.mask)[0] > kMostToneChange) {
    return kRecoloured | greying;
  }
  if (cv::countNonZero(change > kMostLocalChange) > 0) return std::nullopt;
  return 0;
}

bool HasOtherWriting(const Overlap& thumbnails) {
  constexpr int kLeastRewritten = 100;  // Pixels, or a few words.
  if (!IsFlat(thumbnails.first_grey, thumbnails.mask) ||
      !IsFlat(thumbnails.second_grey, thumbnails.mask) || ShowsPhoto(thumbnails)) {
    return false;
  }
  const Residual residual = ComputeResidual(thumbnails, ToneModel::kLevels);
  const cv::Mat1b allowed = cv::min(residual.first_range, residual.second_range) * 0.25 + 8;
  const auto each_exceeds = [&](const cv::Mat1b& a, const cv::Mat1b& b) -> cv::Mat1b {
    return Widened(cv::Mat1b(a - b) > allowed, 3) & Widened(cv::Mat1b(b - a) > allowed, 3);
  };
  cv::Mat1b first_edges;
  cv::Mat1b second_edges;
  cv::blur(residual.first_range, first_edges, {9, 9});
  cv::blur(residual.second_range, second_edges, {9, 9});
  const cv::Mat1b as_crisp =
      cv::min(first_edges, second_edges) > 0.75 * cv::max(first_edges, second_edges);
  const cv::Mat1b rewritten = each_exceeds(residual.first, residual.second) &
                              each_exceeds(residual.first_range, residual.second_range) & as_crisp &
                              thumbnails.mask;
  return cv::countNonZero(rewritten & ~Widened(TintedPixels(thumbnails), 4)) >= kLeastRewritten;
}

bool HaveSameStrokes(const Overlap& originals, ToneModel model) {
  const Residual residual = ComputeResidual(originals, model);
  const double noise = cv::mean(residual.error, originals.mask)[0];
  // Between lossless files any error is a change. Sharpening and blur leave errors all over a
  // photo, above which a changed stroke must stand out.
  double floor = std::min(20.0, 8 + 200 * noise);
  if (model == ToneModel::kGrading) floor = std::max(floor, 24 * noise);
  return cv::countNonZero(Exceeding(residual, floor, 0.3)) == 0;
}

}  // namespace akin
