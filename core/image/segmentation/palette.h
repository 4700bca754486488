#pragma once

#include <vector>

#include "core/image/segmentation/luv.h"

namespace akin {

struct PaletteColour {
  cv::Vec3f luv;
  float weight = 0;  // Of the pixels that it stands for.
};

using Palette = std::vector<PaletteColour>;

// At most `size` colours by weighted k-means, started by splitting the widest cluster again and
// again. Weights are positive.
Palette FindPalette(const Luv& luv, const cv::Mat1f& weights, int size);

// Joins the two nearest colours until all are at least `distance` apart.
Palette MergeCloseColours(Palette palette, float distance);

// Each pixel's nearest colour, as its position in the palette.
cv::Mat1b Classify(const Luv& luv, const Palette& palette);

}  // namespace akin
