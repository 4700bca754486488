#include "core/image/segmentation/jseg.h"

#include <algorithm>
#include <array>
#include <opencv2/imgproc.hpp>

#include "core/image/segmentation/growing.h"
#include "core/image/segmentation/j_image.h"
#include "core/image/segmentation/merging.h"
#include "core/image/segmentation/palette.h"
#include "core/image/segmentation/peer_group.h"
#include "core/image/segmentation/working_size.h"

namespace akin {
namespace {

constexpr float kClassDistance = 12;

// In pixels of half the working size.
constexpr int kLeastCoarseSeed = 32;
constexpr int kLeastFineSeed = 6;

cv::Mat1b ColourClasses(const Luv& luv) {
  const SmoothedPicture smoothed = SmoothByPeerGroups(luv);
  const Palette palette = FindPalette(smoothed.colours, smoothed.weights, kMostColourClasses);
  return Classify(smoothed.colours, MergeCloseColours(palette, kClassDistance));
}

// J times the colour gradient: J alone is as high between two bands of a smooth sky as at an
// outline, and the gradient alone is high all over a texture.
cv::Mat1f BoundaryStrength(const cv::Mat1f& j, const Luv& luv) {
  constexpr float kLeastJ = 0.05F;
  constexpr float kClearEdge = 40;  // Sobel's answer to a slope of 5 Luv units a pixel.
  cv::Mat1f squares(j.size(), 0);
  cv::Mat1f slope;
  for (const cv::Mat1f& plane : luv) {
    for (const int across : {0, 1}) {
      cv::Sobel(plane, slope, CV_32F, across, 1 - across);
      cv::accumulateSquare(slope, squares);
    }
  }
  cv::sqrt(squares, slope);
  return slope.mul(j + kLeastJ, 1 / kClearEdge);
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
  const cv::Mat1f strength = BoundaryStrength(JImage<kFineRadius>(classes), half);
  Partition regions{cv::Mat1i(classes.size(), 0), 1};
  regions = SplitRegions(regions, JImage<kCoarseRadius>(classes), kLeastCoarseSeed, strength);
  regions = SplitRegions(regions, strength, kLeastFineSeed, strength);
  regions = MergeRegions(regions, classes, half, kMostRegions);
  return {SharpenBoundaries(regions.labels, half, luv), regions.count};
}

}  // namespace akin
