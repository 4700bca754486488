#pragma once

#include <opencv2/core/mat.hpp>

#include "core/base/matrix.h"

namespace akin {

// A patch's descriptor: gradient directions in its four quarters, then the mean and the deviation
// of L, u and v.
inline constexpr int kPatchShapeSize = 32;
inline constexpr int kPatchColourSize = 6;
inline constexpr int kPatchSize = kPatchShapeSize + kPatchColourSize;

// The descriptors of overlapping patches of 8 and 16 pixels, all over the picture. One a row.
Matrix DescribePatches(const cv::Mat3b& pixels);

// `count` of those, spread evenly, or all if there are fewer.
Matrix SamplePatches(const cv::Mat3b& pixels, int count);

}  // namespace akin
