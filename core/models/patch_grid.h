#pragma once

#include <array>
#include <opencv2/core.hpp>

#include "core/features/feature_set.h"

namespace akin {

// The square of patches that a vision transformer cuts a picture into, row by row.
struct PatchGrid {
  int patches_a_side = 14;
  int patch_side = 16;  // In pixels.
  // Of each channel, from 0 to 1.
  std::array<float, 3> mean;
  std::array<float, 3> deviation;

  constexpr int Patches() const { return patches_a_side * patches_a_side; }
  constexpr int InputSide() const { return patches_a_side * patch_side; }

  // Standardised values, a patch a row, in the order channel, y, x. The picture is stretched to the
  // square: a crop would lose regions, and keeping the shape retrieves no better.
  Matrix Cut(const cv::Mat3b& pixels) const;

  // Regions by patches: the share of each patch that each region covers.
  Matrix Coverage(const cv::Mat1b& region_map, Eigen::Index regions) const;
  // The same for boxes.
  Matrix Coverage(std::span<const Place> boxes) const;
  // The box around the patches whose share is above 0.
  Area Around(const RowVector& shares) const;
};

}  // namespace akin
