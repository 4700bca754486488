#include <cmath>
#include <opencv2/core.hpp>

#include "core/features/canvas.h"
#include "core/features/extractor.h"

namespace akin {
namespace {

// The mean and the deviation of each Gabor filter's energy (Manjunath and Ma, 1996), as roots.
std::vector<float> GaborTexture(Canvas& canvas) {
  std::vector<float> values;
  for (const cv::Mat1f& energy : canvas.Gabor()) {
    const double mean = cv::mean(energy)[0];
    const double variance = energy.dot(energy) / energy.size().area() - mean * mean;
    values.push_back(std::sqrt(mean));
    values.push_back(std::pow(std::max(variance, 0.0), 0.25));
  }
  return values;
}

const ExtractorRegistration kGaborTextureFamily([] {
  return Extractor{.key = "gabor",
                   .label = "Texture",
                   .tooltip = "Stripes and ripples, fine or coarse, and the way they run.",
                   .group = FeatureGroup::kTexture,
                   .signature = {.size = 32},
                   .extract = FromCanvas(GaborTexture)};
});

}  // namespace
}  // namespace akin
