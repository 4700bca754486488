#include "core/segmentation/jseg.h"

#include <algorithm>
#include <array>

#include "core/segmentation/growing.h"
#include "core/segmentation/j_image.h"
#include "core/segmentation/merging.h"
#include "core/segmentation/palette.h"
#include "core/segmentation/peer_group.h"
#include "core/segmentation/working_size.h"

namespace akin {
namespace {

constexpr float kClassDistance = 12;

struct Scale {
  int radius = 0;
  int least_seed_area = 0;
};

// Coarse to fine, in pixels of half the working size.
constexpr std::array<Scale, 2> kScales{{{4, 32}, {2, 12}}};

cv::Mat1b ColourClasses(const Luv& luv) {
  const SmoothedPicture smoothed = SmoothByPeerGroups(luv);
  const Palette palette = FindPalette(smoothed.colours, smoothed.weights, kMostColourClasses);
  return Classify(smoothed.colours, MergeCloseColours(palette, kClassDistance));
}

// Doubles the labels' size. A pixel on a boundary joins whichever of the nearest coarse pixels is
// most like it in colour. The first of each four never moves, so no region can vanish.
cv::Mat1b SharpenBoundaries(const cv::Mat1i& labels, const Luv& half, const Luv& full) {
  cv::Mat1b map(full[0].size());
  for (int y = 0; y < map.rows; ++y) {
    const int other_y = std::clamp(y / 2 + (y % 2 == 0 ? -1 : 1), 0, labels.rows - 1);
    const int* own_row = labels[y / 2];
    const int* other_row = labels[other_y];
    uchar* row = map[y];
    for (int x = 0, width = map.cols; x < width; ++x) {
      const int other_x = std::clamp(x / 2 + (x % 2 == 0 ? -1 : 1), 0, width / 2 - 1);
      const int own = own_row[x / 2];
      row[x] = own;
      if ((own == own_row[other_x] && own == other_row[x / 2]) || (x % 2 == 0 && y % 2 == 0)) {
        continue;
      }
      const auto distance = [&](cv::Point coarse) {
        const cv::Vec3f gap(full[0](y, x) - half[0](coarse), full[1](y, x) - half[1](coarse),
                            full[2](y, x) - half[2](coarse));
        return gap.dot(gap);
      };
      const std::array<cv::Point, 3> nearest{{{x / 2, y / 2}, {other_x, y / 2}, {x / 2, other_y}}};
      row[x] = labels(std::ranges::min(nearest, {}, distance));
    }
  }
  return map;
}

}  // namespace

Segmentation Segment(const cv::Mat3b& pixels) { return Segment(ToLuv(ToWorkingSize(pixels))); }

Segmentation Segment(const Luv& luv) {
  const Luv half = Halve(luv);
  const cv::Mat1b classes = ColourClasses(half);
  std::array<cv::Mat1f, kScales.size()> j;
  for (std::size_t i = 0; i < j.size(); ++i) j[i] = JImage(classes, kScales[i].radius);

  Partition regions{cv::Mat1i(classes.size(), 0), 1};
  for (std::size_t i = 0; i < j.size(); ++i) {
    regions = SplitRegions(regions, j[i], kScales[i].least_seed_area, j.back());
  }
  regions = MergeRegions(regions, classes, kMostRegions);
  return {SharpenBoundaries(regions.labels, half, luv), regions.count};
}

}  // namespace akin
