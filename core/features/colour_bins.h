#pragma once

#include <array>
#include <opencv2/core/mat.hpp>

namespace akin {

enum class ColourSpace { kHsv, kRgb, kYuv };

inline constexpr int kColourBinCount = 128;

// A bin is 16 a + 4 b + c, with eight levels of a and four each of b and c. These are hue,
// saturation and value; green, red and blue; or Y, U and V.
struct ColourBins {
  cv::Mat1b map;
  std::array<float, kColourBinCount> counts{};
};

ColourBins BinColours(const cv::Mat3b& pixels, ColourSpace space);

}  // namespace akin
