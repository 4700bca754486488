#pragma once

#include <array>
#include <opencv2/core/mat.hpp>
#include <vector>

#include "core/base/types.h"

namespace akin {

inline constexpr int kRegionFeatureCount = 91;

// Raise it when segmentation or the region features change; they are then computed again.
inline constexpr int kRegionsVersion = 1;

struct Region {
  float saliency = 0;  // Area weighted towards the centre; a picture's regions sum to 1.
  // Luv moments (9), then the square roots of the HSV (64), coarseness (10) and direction (8)
  // histograms.
  std::array<float, kRegionFeatureCount> features{};
};

// All that is known of a picture's content before any model is trained on the collection.
struct Description {
  Bytes thumbnail;       // A JPEG, and the one source of everything below.
  cv::Mat1b region_map;  // Each pixel's position in `regions`; covers the whole picture.
  std::vector<Region> regions;
  std::vector<std::vector<float>> values;  // By FamilyIndex; empty where not computed.
};

// Segments the picture and extracts every family whose source is the pixels.
Description Describe(Bytes thumbnail);

}  // namespace akin
