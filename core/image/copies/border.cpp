#include "core/image/copies/border.h"

#include <algorithm>
#include <opencv2/imgproc.hpp>
#include <vector>

#include "core/image/copies/overlap.h"

namespace akin {
namespace {

constexpr double kSeamReach = 1.8;  // Pixels on either side, to clear the blur of resampling.
constexpr int kSameShade = 7;       // Levels.
constexpr double kLeastSeam = 0.2;  // Of the places along an edge.
constexpr int kLightLevel = 192;
constexpr double kLeastInk = 0.005;  // Of a light bar.

struct Crossing {
  cv::Vec3i inside;
  cv::Vec3i outside;
};

// The colours on both sides of an edge of the frame, where the picture has them.
std::vector<Crossing> CrossingsOf(const cv::Mat3b& picture, cv::Point2d from, cv::Point2d to,
                                  cv::Point2d middle) {
  const double length = cv::norm(to - from);
  cv::Point2d outward = cv::Point2d(to.y - from.y, from.x - to.x) * (kSeamReach / length);
  if (outward.dot(from - middle) < 0) outward = -outward;
  const cv::Rect frame({}, picture.size());
  std::vector<Crossing> crossings;
  for (int step = 1; step < length; step += 2) {
    const cv::Point2d at = from + (to - from) * (step / length);
    const cv::Point inside = at - outward;
    const cv::Point outside = at + outward;
    if (frame.contains(inside) && frame.contains(outside)) {
      crossings.push_back({picture(inside), picture(outside)});
    }
  }
  return crossings;
}

bool HaveSameShade(const cv::Vec3i& a, const cv::Vec3i& b) {
  const cv::Vec3i change = a - b;
  return std::abs(change[0] + 2 * change[1] + change[2]) <= 4 * kSameShade;
}

// A border is mostly of one shade along the edge, and the photo is not. A sky that was cropped away
// is as plain, but goes on inside, as do the things that the crop cut through.
bool IsSeam(std::vector<Crossing> crossings) {
  const auto median = crossings.begin() + std::ssize(crossings) / 2;
  std::ranges::nth_element(crossings, median, {},
                           [](const Crossing& crossing) { return crossing.outside[1]; });
  int ending = 0;
  int going_on = 0;
  int varied = 0;
  for (const auto& [inside, outside] : crossings) {
    const bool plain = HaveSameShade(outside, median->outside);
    const bool same = HaveSameShade(outside, inside);
    ending += plain && !same ? 1 : 0;
    varied += plain ? 0 : 1;
    going_on += !plain && same ? 1 : 0;
  }
  return ending >= kLeastSeam * std::ssize(crossings) && ending > 3 * going_on &&
         2 * ending > varied;
}

// Whether a third of what lies outside the frame has one level, as a bar or a screen does and most
// skies do not. A sky that is blown out does, so a light bar must also have dark words on it.
bool IsBarOutside(const std::vector<cv::Point2f>& corners, const cv::Mat3b& picture) {
  cv::Mat1b outside(picture.size(), 255);
  cv::fillConvexPoly(outside, std::vector<cv::Point>(corners.begin(), corners.end()), 0);
  cv::Mat1f counts;
  cv::calcHist(std::vector<cv::Mat>{picture}, {1}, outside, counts, {256}, {0, 256});
  float most = 0;
  for (int level = 1; level < 256; ++level)
    most = std::max(most, counts(level - 1) + counts(level));
  const int all = cv::countNonZero(outside);
  return 3 * most >= all && cv::sum(counts.rowRange(0, kLightLevel))[0] >= kLeastInk * all;
}

}  // namespace

// One edge of a crop may happen to lie along a horizon, so most edges must be seams, and a
// lone one needs more proof.
bool IsBorderAround(cv::Size inner, const PixelMap& map, const cv::Mat3b& picture) {
  const std::vector<cv::Point2f> corners = MappedFrame(inner, map);
  int edges = 0;
  int seams = 0;
  for (std::size_t i = 0; i < corners.size(); ++i) {
    const std::vector<Crossing> crossings =
        CrossingsOf(picture, corners[i], corners[(i + 1) % 4], (corners[0] + corners[2]) / 2);
    if (crossings.empty()) continue;
    ++edges;
    seams += IsSeam(crossings) ? 1 : 0;
  }
  if (seams == 1 && !IsBarOutside(corners, picture)) return false;
  return seams > 0 && seams >= (edges == 4 ? 3 : (edges + 1) / 2);
}

}  // namespace akin
