#pragma once

#include <opencv2/core/mat.hpp>

namespace akin {

inline constexpr int kWorkingSide = 192;

// The one size at which pictures are analysed, so that their own does not matter. The longer side
// becomes kWorkingSide and the shorter the nearest multiple of 16 from 32 up, so that every
// pyramid level and grid of cells divides it.
cv::Mat3b ToWorkingSize(const cv::Mat3b& pixels);

// Adds a border on every side by mirroring.
cv::Mat Pad(const cv::Mat& image, int border);

}  // namespace akin
