#pragma once

#include "core/segmentation/growing.h"

namespace akin {

// Joins the two neighbours whose histograms of colour classes are nearest, until all differ enough
// and at most `most_regions` are left. The result is numbered by first pixel, row by row.
Partition MergeRegions(const Partition& regions, const cv::Mat1b& classes, int most_regions);

}  // namespace akin
