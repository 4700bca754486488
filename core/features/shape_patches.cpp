#include <algorithm>
#include <cmath>

#include "core/base/vectorise.h"
#include "core/features/canvas.h"
#include "core/features/extractors.h"
#include "core/features/patches.h"

namespace akin {
namespace {

constexpr int kShapeSide = 4;
constexpr int kShapeSlopes = kShapeSide * kShapeSide * Cell::kBins;
constexpr float kShapePlaceWeight = 0.3F;

AKIN_VECTORISED float DescribeShape(const Patch& patch, float* descriptor) {
  float contrast = 0;
  for (int i = 0; i < kShapeSide * kShapeSide; ++i) {
    const Cell& cell = patch.At(i % kShapeSide, i / kShapeSide);
    std::ranges::copy(cell.slopes, descriptor + i * Cell::kBins);
    contrast += cell.contrast / (kShapeSide * kShapeSide);
  }
  // Adding 1 keeps the noise of flat areas from being raised to full contrast.
  const float scale = 1 / ((contrast + 1) * kShapeSide * kShapeSide);
  for (int i = 0; i < kShapeSlopes; ++i) descriptor[i] = std::sqrt(descriptor[i] * scale);
  descriptor[kShapeSlopes] = kShapePlaceWeight * patch.centre.x;
  descriptor[kShapeSlopes + 1] = kShapePlaceWeight * patch.centre.y;
  // Flat patches and those near the edge are mostly background.
  const cv::Point2f& centre = patch.centre;
  return (contrast + 0.6F) / (contrast + 3) * (1 - 0.4F * centre.x * centre.x) *
         (1 - 0.4F * centre.y * centre.y);
}

}  // namespace

// Patches of 16, 32 and 64 pixels, described much as in RootSIFT (Arandjelovic and Zisserman,
// 2012) by the roots of 4x4 histograms of gradient directions, and by their place.
Patches ShapePatches(Canvas& canvas) {
  Patches patches{.size = kShapeSlopes + 2, .reduced_size = 48, .describe = DescribeShape};
  patches.Cover(canvas.Cells()[0], kShapeSide, 1);
  patches.Cover(canvas.Cells()[1], kShapeSide, 1);
  patches.Cover(canvas.Cells()[2], kShapeSide, 2);
  return patches;
}

}  // namespace akin
