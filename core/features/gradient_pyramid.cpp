#include <cmath>
#include <opencv2/core.hpp>

#include "core/features/canvas.h"
#include "core/features/extractor.h"
#include "core/features/pooling.h"

namespace akin {
namespace {

// Histograms of gradient directions on ever finer grids (Bosch and others, 2007). Each cell's
// contrast is evened out first, so that faint outlines count too.
std::vector<float> GradientPyramid(Canvas& canvas) {
  constexpr float kFaint = 40;
  cv::Mat_<DirectionHistogram> cells = canvas.Slopes().cells.clone();
  for (DirectionHistogram& cell : cells) cell /= std::sqrt(cell.dot(cell)) + kFaint;
  std::vector<float> values;
  for (const int side : {1, 3, 6}) {
    std::vector<float> level = PoolOnGrid(cells, side);
    TakeRootShares(level);
    Append(values, level);
  }
  return values;
}

const ExtractorRegistration kGradientPyramidFamily([] {
  return Extractor{.key = "phog",
                   .label = "Shape",
                   .tooltip = "The outlines of things, and where in the frame they lie.",
                   .group = FeatureGroup::kComposition,
                   .signature = {.size = 64},
                   .extract = FromCanvas(GradientPyramid)};
});

}  // namespace
}  // namespace akin
