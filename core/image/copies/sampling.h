#pragma once

#include <algorithm>
#include <array>
#include <cstring>
#include <opencv2/core/mat.hpp>

namespace akin {

// Bilinear samples at corner + column * across + row * down, row by row, of a continuous picture
// whose edges are repeated. cv::warpAffine takes longer to start than this does to finish. It is
// inlined so that it gets the vector instructions of its caller.
template <int kSide, typename Pixel>
[[gnu::always_inline]] inline void SampleSquare(const cv::Mat_<Pixel>& picture, cv::Point2f corner,
                                                cv::Point2f across, cv::Point2f down,
                                                float* values) {
  constexpr int kCount = kSide * kSide;
  const int width = picture.cols;
  const float last_x = static_cast<float>(picture.cols) - 1.001F;
  const float last_y = static_cast<float>(picture.rows) - 1.001F;
  std::array<int, kCount> offsets;
  std::array<float, kCount> right;
  std::array<float, kCount> below;
  for (int i = 0; i < kCount; ++i) {
    const int row = i / kSide;
    const int column = i - row * kSide;
    const float x = std::min(std::max(corner.x + across.x * column + down.x * row, 0.0F), last_x);
    const float y = std::min(std::max(corner.y + across.y * column + down.y * row, 0.0F), last_y);
    offsets[i] = static_cast<int>(y) * width + static_cast<int>(x);
    right[i] = x - static_cast<int>(x);
    below[i] = y - static_cast<int>(y);
  }
  // Only this loop takes one sample at a time.
  std::array<Pixel, 2 * kCount> upper;
  std::array<Pixel, 2 * kCount> lower;
  const Pixel* pixels = picture[0];
  for (int i = 0; i < kCount; ++i) {
    std::memcpy(&upper[2 * i], pixels + offsets[i], 2 * sizeof(Pixel));
    std::memcpy(&lower[2 * i], pixels + offsets[i] + width, 2 * sizeof(Pixel));
  }
  for (int i = 0; i < kCount; ++i) {
    const float top = upper[2 * i] + right[i] * (upper[2 * i + 1] - upper[2 * i]);
    const float bottom = lower[2 * i] + right[i] * (lower[2 * i + 1] - lower[2 * i]);
    values[i] = top + below[i] * (bottom - top);
  }
}

}  // namespace akin
