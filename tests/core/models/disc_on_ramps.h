#pragma once

#include <opencv2/core/mat.hpp>

namespace akin::test {

// A red disc on ramps and a blue checker, which is as easily drawn for another implementation.
inline cv::Mat3b DiscOnRamps(int side) {
  cv::Mat3b pixels(side, side);
  for (int y = 0; y < side; ++y) {
    for (int x = 0; x < side; ++x) {
      const bool disc = (x - 70) * (x - 70) + (y - 110) * (y - 110) < 45 * 45;
      pixels(y, x) =
          cv::Vec3b(disc ? 230 : x, disc ? 40 : y, (x / 16 + y / 24) % 2 == 0 ? 200 : 60);
    }
  }
  return pixels;
}

}  // namespace akin::test
