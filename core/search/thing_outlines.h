#pragma once

#include <opencv2/core.hpp>
#include <vector>

#include "core/base/matrix.h"
#include "core/base/types.h"

// Outlines of whole things. JSEG's regions follow colour and texture, and so part a shirt from its
// wearer; these follow what a pretrained model sees.
namespace akin {

struct OutlineOptions {
  int cells_a_side = 14;  // The picture is described in a square of cells.
  // The affinity of two cells is exp(sharpness (cosine - 1) - dx^2 / 2 across^2 - dy^2 / 2 down^2),
  // in fractions of the picture. It reaches further down than across, since a head and legs belong
  // together, while two people side by side do not.
  float sharpness = 11;
  float across = 0.065F;
  float down = 0.38F;
  float most_cut_cost = 0.14F;
  // Pieces that lie one on the other are joined above this, about the mean of the picture.
  float least_joining_cosine = 0.15F;
};

// One mask of the picture's size for each thing, the nearest to the middle first. They do not
// overlap. `cells` has a unit vector for each cell, row by row.
std::vector<cv::Mat1b> OutlineThings(const cv::Mat3b& pixels, const Matrix& cells,
                                     const OutlineOptions& options = {});

// The same for a stored thumbnail, by the installed model. None without one.
std::vector<cv::Mat1b> OutlineThings(const Bytes& thumbnail, const OutlineOptions& options = {});

}  // namespace akin
