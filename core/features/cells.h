#pragma once

#include <array>
#include <opencv2/core/mat.hpp>

#include "core/features/gradients.h"
#include "core/image/segmentation/luv.h"

namespace akin {

// Means over a square of pixels.
struct Cell {
  static constexpr int kBins = kDirections / 2;

  std::array<float, kBins> slopes;  // Gradient magnitude by direction.
  std::array<float, 3> colour;      // L, u and v.
  std::array<float, 3> squares;     // Of the same.
  float contrast;                   // The sum of `slopes`.
  float padding;
};

// Squares of one size, one every kCellSide pixels, so that larger ones overlap.
struct CellGrid {
  cv::Mat_<cv::Vec<float, sizeof(Cell) / sizeof(float)>> values;
  int span = 1;  // A square's side, in steps of the grid.

  const Cell& At(int x, int y) const { return values.ptr<Cell>(y)[x]; }
};

// Squares of 4, 8 and 16 pixels.
using CellPyramid = std::array<CellGrid, 3>;

CellPyramid SummariseCells(const Luv& luv, const Gradients& gradients);

}  // namespace akin
