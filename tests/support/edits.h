#pragma once

#include <opencv2/core.hpp>
#include <span>
#include <string_view>

namespace akin::test {

// One thing that people do to a photo. Its details are drawn from the generator.
struct Edit {
  std::string_view name;
  bool is_copy;  // It leaves the same picture, saved again.
  cv::Mat3b (*apply)(const cv::Mat3b& photo, cv::RNG& random);
};

std::span<const Edit> Edits();
cv::Mat3b Edited(const cv::Mat3b& photo, std::string_view edit, int seed = 1);

}  // namespace akin::test
