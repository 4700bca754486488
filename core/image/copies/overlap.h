#pragma once

#include <opencv2/core/mat.hpp>
#include <optional>
#include <vector>

#include "core/image/copies/alignment.h"

namespace akin {

// The part that two pictures share, pixel on pixel, at the resolution of the coarser, and smoothed.
struct Overlap {
  cv::Mat3b first;
  cv::Mat3b second;
  cv::Mat1b first_grey;
  cv::Mat1b second_grey;
  cv::Mat1b mask;                    // Where both have pixels.
  PixelMap map;                      // From the first picture to the second, to a tenth of a pixel.
  std::vector<cv::Point> anchors;    // The middles of small patches with edges that both show.
  std::vector<cv::Point> unmatched;  // Those of patches with edges that only the coarser shows.
  int corners = 0;                   // The anchors with edges in two directions.

  double AnchoredShare() const {
    return static_cast<double>(anchors.size()) /
           std::max<std::size_t>(1, anchors.size() + unmatched.size());
  }
};

// Refines the map by Gauss-Newton steps on those patches. None if they hardly overlap, or if
// the anchored share is well below `least_share`.
std::optional<Overlap> Superimpose(const cv::Mat3b& first, const cv::Mat3b& second,
                                   const PixelMap& map, double least_share = 0);

// Where the map takes the corners of a frame, once they are moved inwards by `inset`.
std::vector<cv::Point2f> MappedFrame(cv::Size size, const PixelMap& map, double inset = 0);

// How many times longer the map makes things.
double ScaleOf(const PixelMap& map);

// The share of the frame `from` that the map takes into the frame `to`.
double ShareInside(cv::Size from, const PixelMap& map, cv::Size to);

}  // namespace akin
