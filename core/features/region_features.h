#pragma once

#include "core/features/extractor.h"
#include "core/image/segmentation/jseg.h"

namespace akin {

// The family of Li, Dai and Xu: the regions' colour and texture under a fuzzy codebook.
inline FamilyIndex RegionsFamily() { return FindFamily("regions").value(); }

inline constexpr int kRegionFeatureCount = 91;

// One row a region: Luv moments (9), then the square roots of the HSV (64), coarseness (10) and
// direction (8) histograms.
Matrix DescribeRegions(Canvas& canvas, const Segmentation& segmentation);

}  // namespace akin
