#pragma once

#include <opencv2/core/mat.hpp>

namespace akin {

// Regions numbered from 0 to count - 1, each in one piece.
struct Partition {
  cv::Mat1i labels;
  int count = 0;
};

// Splits each region that holds several seeds: valleys of `j` of at least `least_seed_area`
// pixels. The seeds then grow over the rest of their region, lowest `flood_j` first.
Partition SplitRegions(const Partition& regions, const cv::Mat1f& j, int least_seed_area,
                       const cv::Mat1f& flood_j);

}  // namespace akin
