#include <fmt/core.h>

#include <deque>

#include "core/features/canvas.h"
#include "core/features/extractor.h"
#include "core/features/pooling.h"

namespace akin {
namespace {

// From 128 bins (8x4x4) down to 8 (2x2x2), through 4x4x4, 4x4x2 and 4x2x2.
std::vector<float> ColourHistogram(Canvas& canvas, ColourSpace space, int bins) {
  const int c_levels = bins >= 64 ? 4 : 2;
  const int b_levels = bins >= 32 ? 4 : 2;
  const int a_levels = bins / (b_levels * c_levels);
  const auto& counts = canvas.Bins(space).counts;
  std::vector<float> histogram(bins);
  for (int bin = 0; bin < kColourBinCount; ++bin) {
    const int a = bin / 16 * a_levels / 8;
    const int b = bin / 4 % 4 * b_levels / 4;
    const int c = bin % 4 * c_levels / 4;
    histogram[(a * b_levels + b) * c_levels + c] += counts[bin];
  }
  TakeRootShares(histogram);
  return histogram;
}

// Search uses the finest histogram. The coarser ones serve Guldogan and Gabbouj's experiments.
void RegisterHistograms(ColourSpace space, const Extractor& finest) {
  static std::deque<std::string> keys;
  for (const int bins : {128, 64, 32, 16, 8}) {
    Extractor extractor = finest;
    extractor.key = keys.emplace_back(fmt::format("{}-{}", finest.key, bins));
    extractor.extract =
        FromCanvas([=](Canvas& canvas) { return ColourHistogram(canvas, space, bins); });
    if (bins < 128) {
      extractor.schedule = Schedule::kOnDemand;
      extractor.signature = {};
    }
    RegisterExtractor(std::move(extractor));
  }
}

[[maybe_unused]] const bool kHistogramFamilies = []() noexcept {
  RegisterHistograms(ColourSpace::kHsv,
                     {.key = "hsv",
                      .label = "Hues",
                      .tooltip = "How much there is of each hue, vivid or pale, light or dark.",
                      .group = FeatureGroup::kColour,
                      .signature = {.size = 48}});
  RegisterHistograms(ColourSpace::kRgb,
                     {.key = "rgb",
                      .label = "Colour mix",
                      .tooltip = "How much there is of each mix of red, green and blue.",
                      .group = FeatureGroup::kColour,
                      .signature = {.size = 32}});
  RegisterHistograms(ColourSpace::kYuv,
                     {.key = "yuv",
                      .label = "Tones",
                      .tooltip = "How much there is of each brightness, warm or cool.",
                      .group = FeatureGroup::kLight,
                      .signature = {.size = 48}});
  return true;
}();

}  // namespace
}  // namespace akin
