#include "core/features/families.h"

#include <algorithm>
#include <array>

#include "core/features/colour_bins.h"
#include "core/features/extractors.h"
#include "core/features/patches.h"
#include "core/models/learned_values.h"

namespace akin {
namespace {

using enum ColourSpace;
using enum Source;

template <ColourSpace kSpace, int kBins>
std::vector<float> Histogram(Canvas& canvas) {
  return ColourHistogram(canvas, kSpace, kBins);
}

constexpr std::string_view kHsvTip = "How much there is of each hue, vivid or pale, light or dark.";
constexpr std::string_view kRgbTip = "How much there is of each mix of red, green and blue.";
constexpr std::string_view kYuvTip = "How much there is of each brightness, warm or cool.";

constexpr auto kFamilies = std::to_array<Family>({
    {"hsv-128", "Hues", kHsvTip, 1, 48, kPixels, Histogram<kHsv, 128>},
    {"hsv-64", "Hues (64 shades)", kHsvTip, 1, 0, kPixels, Histogram<kHsv, 64>},
    {"hsv-32", "Hues (32 shades)", kHsvTip, 1, 0, kPixels, Histogram<kHsv, 32>},
    {"hsv-16", "Hues (16 shades)", kHsvTip, 1, 0, kPixels, Histogram<kHsv, 16>},
    {"hsv-8", "Hues (8 shades)", kHsvTip, 1, 0, kPixels, Histogram<kHsv, 8>},
    {"rgb-128", "Colour mix", kRgbTip, 1, 32, kPixels, Histogram<kRgb, 128>},
    {"rgb-64", "Colour mix (64 shades)", kRgbTip, 1, 0, kPixels, Histogram<kRgb, 64>},
    {"rgb-32", "Colour mix (32 shades)", kRgbTip, 1, 0, kPixels, Histogram<kRgb, 32>},
    {"rgb-16", "Colour mix (16 shades)", kRgbTip, 1, 0, kPixels, Histogram<kRgb, 16>},
    {"rgb-8", "Colour mix (8 shades)", kRgbTip, 1, 0, kPixels, Histogram<kRgb, 8>},
    {"yuv-128", "Tones", kYuvTip, 1, 48, kPixels, Histogram<kYuv, 128>},
    {"yuv-64", "Tones (64 shades)", kYuvTip, 1, 0, kPixels, Histogram<kYuv, 64>},
    {"yuv-32", "Tones (32 shades)", kYuvTip, 1, 0, kPixels, Histogram<kYuv, 32>},
    {"yuv-16", "Tones (16 shades)", kYuvTip, 1, 0, kPixels, Histogram<kYuv, 16>},
    {"yuv-8", "Tones (8 shades)", kYuvTip, 1, 0, kPixels, Histogram<kYuv, 8>},
    {"gabor", "Texture", "Stripes and ripples, fine or coarse, and the way they run.", 1, 32,
     kPixels, GaborTexture},
    {"glcm", "Smoothness", "How even or busy the tones are from one spot to the next.", 1, 16,
     kPixels, Cooccurrence},
    {"edges", "Lines", "How many sharp edges there are, and the way they run.", 1, 16, kPixels,
     EdgeDirections},
    {"dominant-colours", "Main colours", "The three colours that fill most of the picture.", 1, 16,
     kPixels, DominantColours},
    {"regions", "Regions", "The kinds of area in the picture, such as sky, foliage or skin.", 1, 64,
     kCodebook},
    {"correlogram", "Colour spread", "Whether each colour lies in broad patches or in specks.", 1,
     64, kPixels, Correlogram},
    {"layout", "Colour layout", "Where in the frame the colours lie.", 1, 32, kPixels,
     ColourLayout},
    {"gabor-grid", "Composition", "Where in the frame the detail lies, and the way it runs.", 1, 64,
     kPixels, GaborGrid},
    {"lbp", "Surface", "The finest grain of surfaces, such as fur, sand or glass.", 1, 64, kPixels,
     LocalBinaryPatterns},
    {"phog", "Shape", "The outlines of things, and where in the frame they lie.", 1, 64, kPixels,
     GradientPyramid},
    {"patches", "Details", "The corners, curves and patterns that things are made of.", 1, 128,
     kPatches, nullptr, ShapePatches},
    {"colour-patches", "Colour details", "Which colours meet in the small details, and how.", 1,
     128, kPatches, nullptr, ColourPatches},
    {"learned", "Subject", "What the picture shows, as the image model recognises it.",
     kLearnedVersion, 256, kLearned},
    {"words", "Meaning", "What the picture is about, as words would describe it.", kWordsVersion,
     256, kLearned},
});

}  // namespace

std::span<const Family> Families() { return kFamilies; }

std::optional<FamilyIndex> FindFamily(std::string_view key) {
  const auto* found = std::ranges::find(kFamilies, key, &Family::key);
  if (found == kFamilies.end()) return std::nullopt;
  return found - kFamilies.begin();
}

}  // namespace akin
