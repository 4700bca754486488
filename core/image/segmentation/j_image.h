#pragma once

#include <opencv2/core/mat.hpp>

namespace akin {

// Of the two windows for which JImage exists.
inline constexpr int kCoarseRadius = 4;
inline constexpr int kFineRadius = 2;

// J = (S_T - S_W) / S_W in the square window around each pixel, cut off at the picture's edge.
// S_T is the scatter of the pixels' positions, and S_W its sum within each colour class, so J is
// high where classes lie apart (at a boundary) and low where they mix (inside a texture).
// Deng and Manjunath (2001).
template <int kRadius>
cv::Mat1f JImage(const cv::Mat1b& classes);

}  // namespace akin
