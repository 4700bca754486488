#pragma once

#include <opencv2/core.hpp>
#include <optional>

#include "core/image/copies/copy_signature.h"

namespace akin {

// An affine map between pixel centres, with (0, 0, 1) as its last row.
using PixelMap = cv::Matx33d;

// The map that resizing a picture applies.
PixelMap Resizing(cv::Size from, cv::Size to);

struct Alignment {
  PixelMap map;       // From the first thumbnail to the second.
  int inliers = 0;    // The keypoints that agree with it.
  int agreement = 0;  // Grows with their number and likeness: which candidate to verify first.
};

// The shift, turn, scaling and mirroring that most keypoints agree on. Failing that, frame to
// frame if the two look alike as wholes. It takes microseconds, and proves nothing.
std::optional<Alignment> Align(const CopySignature& first, const CopySignature& second);

}  // namespace akin
