#include <algorithm>
#include <cmath>

#include "core/base/vectorise.h"
#include "core/features/canvas.h"
#include "core/features/description.h"
#include "core/features/extractor.h"
#include "core/features/patches.h"

namespace akin {
namespace {

constexpr int kQuarterSide = 2;
constexpr int kQuarters = kQuarterSide * kQuarterSide;
constexpr int kQuarterSlopes = kQuarters * Cell::kBins;
constexpr float kColourPlaceWeight = 0.2F;

// Spreads out the pale colours, which most pixels have.
inline float Compress(float chroma) {
  return std::copysign(std::sqrt(std::abs(chroma) + 4) - 2, chroma);
}

AKIN_VECTORISED float DescribeColour(const Patch& patch, float* descriptor) {
  float* next = descriptor + kQuarterSlopes;
  float contrast = 0;
  std::array<float, 3> means{};
  std::array<float, 3> squares{};
  for (int i = 0; i < kQuarters; ++i) {
    const Cell& cell = patch.At(i % kQuarterSide, i / kQuarterSide);
    std::ranges::copy(cell.slopes, descriptor + i * Cell::kBins);
    contrast += cell.contrast / kQuarters;
    for (int c = 0; c < 3; ++c) {
      *next++ = c == 0 ? 0.01F * cell.colour[c] : 0.1F * Compress(cell.colour[c]);
      means[c] += cell.colour[c] / kQuarters;
      squares[c] += cell.squares[c] / kQuarters;
    }
  }
  const float scale = 1 / ((contrast + 1) * kQuarters);
  for (int i = 0; i < kQuarterSlopes; ++i) descriptor[i] = std::sqrt(descriptor[i] * scale);
  for (int c = 0; c < 3; ++c) {
    *next++ = 0.3F * std::sqrt(std::sqrt(std::max(squares[c] - means[c] * means[c], 0.0F)));
  }
  *next++ = kColourPlaceWeight * patch.centre.x;
  *next = kColourPlaceWeight * patch.centre.y;
  return 1;
}

// Patches of 8 and 16 pixels, described by the gradient directions and the mean colour of each
// quarter, the deviations of L, u and v, and their place. The factors balance those four parts.
Patches ColourPatches(Canvas& canvas) {
  Patches patches{.size = kQuarterSlopes + 3 * kQuarters + 3 + 2, .describe = DescribeColour};
  patches.Cover(canvas.Cells()[0], kQuarterSide, 1);
  patches.Cover(canvas.Cells()[1], kQuarterSide, 2);
  return patches;
}

const ExtractorRegistration kColourPatchesFamily([] {
  return Extractor{
      .key = "colour-patches",
      .label = "Colour details",
      .tooltip = "Which colours meet in the small details, and how.",
      .group = FeatureGroup::kColour,
      .schedule = Schedule::kOnDemand,
      .signature = {.size = 128, .local = LocalEncoding::kFisherVector, .local_size = 32},
      .extract = [](ExtractorInput& input) { return ColourPatches(input.Working()).Describe(); }};
});

}  // namespace
}  // namespace akin
