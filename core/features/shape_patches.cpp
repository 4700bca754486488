#include <array>
#include <cmath>

#include "core/base/vectorise.h"
#include "core/features/canvas.h"
#include "core/features/description.h"
#include "core/features/extractor.h"
#include "core/features/patches.h"

namespace akin {
namespace {

constexpr int kShapeSide = 4;
constexpr int kShapeSlopes = kShapeSide * kShapeSide * Cell::kBins;
constexpr float kShapePlaceWeight = 0.3F;

AKIN_VECTORISED float DescribeShape(const Patch& patch, float* descriptor) {
  float contrast = 0;
  std::array<const Cell*, kShapeSide * kShapeSide> cells{};
  for (int y = 0; y < kShapeSide; ++y) {
    const Cell* row = &patch.At(0, y);
    float in_row = 0;
    for (int x = 0; x < kShapeSide; ++x) {
      cells[y * kShapeSide + x] = row + x * patch.grid->span;
      in_row += cells[y * kShapeSide + x]->contrast;
    }
    contrast += in_row / cells.size();
  }
  // Adding 1 keeps the noise of flat areas from being raised to full contrast.
  const float scale = 1 / ((contrast + 1) * cells.size());
  for (float* next = descriptor; const Cell* cell : cells) {
#pragma omp simd simdlen(8)
    for (int bin = 0; bin < Cell::kBins; ++bin) next[bin] = std::sqrt(cell->slopes[bin] * scale);
    next += Cell::kBins;
  }
  descriptor[kShapeSlopes] = kShapePlaceWeight * patch.centre.x;
  descriptor[kShapeSlopes + 1] = kShapePlaceWeight * patch.centre.y;
  // Flat patches and those near the edge are mostly background.
  const cv::Point2f& centre = patch.centre;
  return (contrast + 0.6F) / (contrast + 3) * (1 - 0.4F * centre.x * centre.x) *
         (1 - 0.4F * centre.y * centre.y);
}

// Patches of 16, 32 and 64 pixels, described much as in RootSIFT (Arandjelovic and Zisserman,
// 2012) by the roots of 4x4 histograms of gradient directions, and by their place.
Patches ShapePatches(Canvas& canvas) {
  Patches patches{.size = kShapeSlopes + 2, .describe = DescribeShape};
  patches.Cover(canvas.Cells()[0], kShapeSide, 1);
  patches.Cover(canvas.Cells()[1], kShapeSide, 1);
  patches.Cover(canvas.Cells()[2], kShapeSide, 2);
  return patches;
}

const ExtractorRegistration kShapePatchesFamily([] {
  return Extractor{
      .key = "patches",
      .label = "Details",
      .tooltip = "The corners, curves and patterns that things are made of.",
      .group = FeatureGroup::kSubject,
      .schedule = Schedule::kOnDemand,
      .signature = {.size = 128, .local = LocalEncoding::kFisherVector, .local_size = 48},
      .extract = [](ExtractorInput& input) { return ShapePatches(input.Working()).Describe(); }};
});

}  // namespace
}  // namespace akin
