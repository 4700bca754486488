#pragma once

#include <opencv2/core/mat.hpp>

namespace akin {

inline constexpr int kDirections = 16;  // Over the full turn, from rightwards through downwards.
inline constexpr int kCellSide = 4;

using DirectionHistogram = cv::Vec<float, kDirections>;

struct Gradients {
  cv::Mat1f magnitude;  // The change across two pixels.
  cv::Mat1f direction;  // From 0 to kDirections.
  // For each cell, the magnitudes summed by direction, each shared between the two nearest.
  cv::Mat_<DirectionHistogram> cells;
};

Gradients FindGradients(const cv::Mat1f& plane);

// The nearest of kDirections / 2 orientations, in which opposite directions are the same.
inline int Orientation(float direction) {
  return static_cast<int>(2 * direction + 1) / 2 % (kDirections / 2);
}

}  // namespace akin
