#pragma once

#include <opencv2/core/types.hpp>
#include <vector>

#include "core/features/cells.h"
#include "core/features/feature_set.h"

namespace akin {

// A square of cells.
struct Patch {
  const CellGrid* grid = nullptr;
  cv::Point corner;
  cv::Point2f centre;  // From -1 to 1 across the picture.
  cv::Size2f size;     // As a share of the picture.

  const Cell& At(int x, int y) const {
    return grid->At(corner.x + x * grid->span, corner.y + y * grid->span);
  }
};

// Overlapping patches all over a picture, and the way to describe one. They point into a Canvas.
struct Patches {
  int size = 0;  // Of a descriptor.
  // Writes the descriptor, and returns how much the patch counts, from 0 to 1.
  float (*describe)(const Patch& patch, float* descriptor) = nullptr;
  std::vector<Patch> places;

  // Adds the patches of `side` cells each way, one every `step` of the grid.
  void Cover(const CellGrid& grid, int side, int step);

  FeatureSet Describe() const;
};

}  // namespace akin
