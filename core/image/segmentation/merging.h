#pragma once

#include "core/image/segmentation/growing.h"
#include "core/image/segmentation/luv.h"

namespace akin {

inline constexpr int kMostColourClasses = 16;

// Joins the two neighbours that cost least, until all cost enough and at most `most_regions` are
// left. The cost is the product of
//   the distance between their histograms of colour classes, which is JSEG's own measure;
//   the step in colour across their border, which is slight between the bands of a smooth sky;
//   sqrt(a b / (a + b)) for their shares of the picture, so that specks go first.
// The result is numbered by first pixel, row by row.
Partition MergeRegions(const Partition& regions, const cv::Mat1b& classes, const Luv& luv,
                       int most_regions);

}  // namespace akin
