#pragma once

#include <opencv2/core/mat.hpp>

namespace akin {

inline constexpr int kMostColourClasses = 16;

// J = (S_T - S_W) / S_W in the square window around each pixel, cut off at the picture's edge.
// S_T is the scatter of the pixels' positions, and S_W its sum within each colour class, so J is
// high where classes lie apart (at a boundary) and low where they mix (inside a texture).
// Deng and Manjunath (2001).
cv::Mat1f JImage(const cv::Mat1b& classes, int radius);

}  // namespace akin
