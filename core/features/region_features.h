#pragma once

#include <vector>

#include "core/features/description.h"
#include "core/image/segmentation/jseg.h"

namespace akin {

class Canvas;

// Each region's saliency and features.
std::vector<Region> DescribeRegions(Canvas& canvas, const Segmentation& segmentation);

}  // namespace akin
