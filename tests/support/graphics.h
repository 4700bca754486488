#pragma once

#include <opencv2/core.hpp>
#include <span>
#include <string>
#include <string_view>

namespace akin::test {

// Neighbouring seeds give unrelated numbers, which cv::RNG alone does not.
cv::RNG SeededRandom(int seed);

std::string RandomWords(int count, cv::RNG& random);

// Shaded and textured at every scale, as a photo is. Each seed gives another.
cv::Mat3b PhotoLikePicture(int seed, cv::Size size = {640, 480});

// A title bar above a list of lines, light or dark.
cv::Mat3b Screenshot(cv::Size size, cv::RNG& random);

// A family of pictures that look much alike. Each number below 125 gives a different one.
struct GraphicFamily {
  std::string_view name;
  cv::Mat3b (*draw)(int number, int seed);
};

std::span<const GraphicFamily> GraphicFamilies();
cv::Mat3b Graphic(std::string_view family, int number, int seed = 1);

}  // namespace akin::test
