#include <cmath>

#include "core/features/canvas.h"
#include "core/features/extractor.h"
#include "core/features/pooling.h"

namespace akin {
namespace {

// The mean colour in each cell of a grid, in Luv / 100.
std::vector<float> ColourLayout(Canvas& canvas) {
  constexpr int kSide = 6;
  std::vector<float> values;
  for (const cv::Mat1f& plane : canvas.Colours(2)) Append(values, PoolOnGrid(plane, kSide));
  for (float& value : values) value /= 100;
  return values;
}

const ExtractorRegistration kColourLayoutFamily([] {
  return Extractor{.key = "layout",
                   .label = "Colour layout",
                   .tooltip = "Where in the frame the colours lie.",
                   .group = FeatureGroup::kComposition,
                   .signature = {.size = 32},
                   .extract = FromCanvas(ColourLayout)};
});

}  // namespace
}  // namespace akin
