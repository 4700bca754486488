#pragma once

#include <opencv2/core/mat.hpp>

#include "core/image/copies/alignment.h"

namespace akin {

// Whether what `picture` shows around the frame `inner` is a border or a screen, and not more of
// the photo. `map` leads from the inner frame into the picture.
bool IsBorderAround(cv::Size inner, const PixelMap& map, const cv::Mat3b& picture);

}  // namespace akin
