#pragma once

#include <opencv2/core/mat.hpp>

#include "core/image/segmentation/luv.h"

namespace akin {

inline constexpr int kMostRegions = 32;

struct Segmentation {
  cv::Mat1b map;  // Each pixel's region, from 0 to count - 1, at the working size.
  int count = 0;
};

// JSEG (Deng and Manjunath, 2001): splits a picture of any size into regions of one colour or
// texture.
Segmentation Segment(const cv::Mat3b& pixels);

// The same for a picture that is at the working size already.
Segmentation Segment(const Luv& luv);

}  // namespace akin
