#pragma once

#include <opencv2/imgproc.hpp>
#include <vector>

#include "tests/support/pictures.h"

namespace akin::test {

// Every byte at random.
inline cv::Mat3b NoisePicture(int seed, cv::Size size) {
  cv::Mat3b pixels(size);
  cv::RNG(seed + 1).fill(pixels, cv::RNG::UNIFORM, 0, 256);
  return pixels;
}

// Shapes with a grain on them, so that there are both outlines and texture.
inline cv::Mat3b GrainyPicture(int seed, cv::Size size) {
  cv::Mat3b pixels;
  cv::addWeighted(SyntheticPicture(seed, size), 0.85, NoisePicture(seed, size), 0.15, 0, pixels);
  return pixels;
}

// The extremes of size, shape and content.
inline std::vector<cv::Mat3b> OddPictures() {
  cv::Mat3b grey;
  cv::transform(GrainyPicture(1, {60, 90}), grey, cv::Matx33f::all(1.F / 3));
  cv::Mat3b speck(64, 64, cv::Vec3b::all(0));
  speck(0, 0) = {255, 255, 255};
  return {cv::Mat3b(1, 1, cv::Vec3b(200, 30, 90)),
          NoisePicture(1, {1, 5000}),
          NoisePicture(2, {5000, 1}),
          NoisePicture(3, {2, 3}),
          NoisePicture(4, {192, 192}),
          cv::Mat3b(50, 70, cv::Vec3b::all(0)),
          cv::Mat3b(50, 70, cv::Vec3b::all(255)),
          cv::Mat3b(300, 200, cv::Vec3b(0, 0, 255)),
          grey,
          speck};
}

}  // namespace akin::test
