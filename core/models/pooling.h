#pragma once

#include <cstddef>
#include <opencv2/core/mat.hpp>
#include <vector>

#include "core/base/matrix.h"

namespace akin {

// Turns DINOv2's tokens into the values that learned_values.h describes. With u(x) = x / |x|:
//   whole picture  u(u(class token) + u(mean of the patches) / 2)
//   region         u(first channels of the patches, each weighted by the area that they share)
std::vector<float> PoolTokens(const MatrixView& tokens, const cv::Mat1b& region_map,
                              std::size_t region_count);

}  // namespace akin
