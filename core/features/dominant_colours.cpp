#include <algorithm>

#include "core/features/canvas.h"
#include "core/features/extractor.h"
#include "core/features/pooling.h"
#include "core/image/segmentation/palette.h"

namespace akin {
namespace {

// Three colours in Luv / 100, each with its share of the picture. They run from dark to light,
// which is steadier than an order by share.
std::vector<float> DominantColours(Canvas& canvas) {
  constexpr int kCount = 3;
  const Luv& luv = canvas.Colours(1);
  Palette palette = FindPalette(luv, cv::Mat1f(luv[0].size(), 1), kCount);
  std::ranges::sort(palette, {}, [](const PaletteColour& colour) { return colour.luv[0]; });
  palette.resize(kCount, {palette.back().luv, 0});
  float total = 0;
  for (const PaletteColour& colour : palette) total += colour.weight;
  std::vector<float> values;
  for (const PaletteColour& colour : palette) {
    Append(values, (colour.luv / 100).val);
    values.push_back(0.5F * colour.weight / total);
  }
  return values;
}

const ExtractorRegistration kDominantColoursFamily([] {
  return Extractor{.key = "dominant-colours",
                   .label = "Main colours",
                   .tooltip = "The three colours that fill most of the picture.",
                   .group = FeatureGroup::kColour,
                   .signature = {.size = 16},
                   .extract = FromCanvas(DominantColours)};
});

}  // namespace
}  // namespace akin
