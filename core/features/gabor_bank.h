#pragma once

#include <array>
#include <opencv2/core/mat.hpp>

namespace akin {

inline constexpr int kGaborScales = 4;      // Wavelengths of 4, 8, 16 and 32 pixels.
inline constexpr int kGaborDirections = 6;  // Steps of 30 degrees; 0 answers to vertical stripes.

// The magnitude of each complex filter's response, by scale and then direction. Each scale's maps
// are half the size of those before.
using GaborEnergies = std::array<cv::Mat1f, kGaborScales * kGaborDirections>;

GaborEnergies FilterWithGaborBank(const cv::Mat1f& plane);

}  // namespace akin
