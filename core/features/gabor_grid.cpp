#include <cmath>

#include "core/features/canvas.h"
#include "core/features/extractor.h"
#include "core/features/pooling.h"

namespace akin {
namespace {

// The root of each Gabor filter's mean energy in each cell of a grid.
std::vector<float> GaborGrid(Canvas& canvas) {
  constexpr int kSide = 4;
  std::vector<float> values;
  for (const cv::Mat1f& energy : canvas.Gabor()) Append(values, PoolOnGrid(energy, kSide));
  for (float& value : values) value = std::sqrt(value);
  return values;
}

const ExtractorRegistration kGaborGridFamily([] {
  return Extractor{.key = "gabor-grid",
                   .label = "Composition",
                   .tooltip = "Where in the frame the detail lies, and the way it runs.",
                   .group = FeatureGroup::kComposition,
                   .signature = {.size = 64},
                   .extract = FromCanvas(GaborGrid)};
});

}  // namespace
}  // namespace akin
