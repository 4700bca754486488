#pragma once

#include <opencv2/core/mat.hpp>

namespace akin {

// A map of regions at another size, with outlines that are smooth and not stepped: each pixel joins
// the region that has the greatest bilinear weight there.
cv::Mat1b ScaleRegionMap(const cv::Mat1b& map, cv::Size size);

// The picture with a white and a black line along every border, so that it shows on any colour.
cv::Mat3b OutlineRegions(const cv::Mat3b& pixels, const cv::Mat1b& map);

}  // namespace akin
