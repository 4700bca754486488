#pragma once

#include <opencv2/core/mat.hpp>

namespace akin {

inline constexpr int kCoarsenessSizes = 10;

// Tamura's best window size at each pixel, as a position among ten rising sizes: that at which the
// means of the windows on either side of the pixel, across or down, differ most.
cv::Mat1b BestWindowSizes(const cv::Mat1f& plane);

}  // namespace akin
