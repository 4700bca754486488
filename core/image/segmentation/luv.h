#pragma once

#include <array>
#include <opencv2/core/mat.hpp>

namespace akin {

// The planes of a picture in CIE Luv under D65. Lightness runs from 0 to 100.
using Luv = std::array<cv::Mat1f, 3>;

Luv ToLuv(const cv::Mat3b& pixels);

// The mean of each block of 2x2.
cv::Mat1f Halve(const cv::Mat1f& plane);
Luv Halve(const Luv& luv);

}  // namespace akin
