#include "core/features/colour_bins.h"

#include <algorithm>
#include <numeric>

#include "core/base/vectorise.h"

namespace akin {
namespace {

inline uchar HsvBin(int red, int green, int blue) {
  constexpr int kLeastChroma = 8;  // Below it, hue is compression noise.
  const int high = std::max(red, std::max(green, blue));
  const int chroma = high - std::min(red, std::min(green, blue));
  const int past_green = high == green ? 2 * chroma + blue - red : 4 * chroma + red - green;
  const int sixths = high == red ? 6 * chroma + green - blue : past_green;
  // Adding half a bin puts pure red in the middle of its own.
  const int hue = static_cast<int>((8 * sixths + 3 * chroma) / (6 * chroma + 1e-6F)) & 7;
  const auto saturation = static_cast<int>(4.0F * chroma / (high + 1));
  return (chroma < kLeastChroma ? 0 : 16 * hue + 4 * saturation) + high / 64;
}

inline uchar RgbBin(int red, int green, int blue) {
  return 16 * (green / 32) + 4 * (red / 64) + blue / 64;
}

// Photos keep to the middle of U and V, so the levels do too. Grey lies inside a level.
inline int ChromaLevel(int difference) {
  return int{difference > -24} + int{difference > -4} + int{difference > 16};
}

inline uchar YuvBin(int red, int green, int blue) {
  const int y = (77 * red + 150 * green + 29 * blue) >> 8;
  return 16 * (y / 32) + 4 * ChromaLevel((blue - y) * 144 >> 8) + ChromaLevel((red - y) * 183 >> 8);
}

AKIN_VECTORISED void BinRow(const uchar* __restrict rgb, int width, ColourSpace space,
                            uchar* __restrict bins) {
  if (space == ColourSpace::kHsv) {
    for (int x = 0; x < width; ++x) bins[x] = HsvBin(rgb[3 * x], rgb[3 * x + 1], rgb[3 * x + 2]);
  } else if (space == ColourSpace::kRgb) {
    for (int x = 0; x < width; ++x) bins[x] = RgbBin(rgb[3 * x], rgb[3 * x + 1], rgb[3 * x + 2]);
  } else {
    for (int x = 0; x < width; ++x) bins[x] = YuvBin(rgb[3 * x], rgb[3 * x + 1], rgb[3 * x + 2]);
  }
}

}  // namespace

ColourBins BinColours(const cv::Mat3b& pixels, ColourSpace space) {
  ColourBins bins{cv::Mat1b(pixels.size())};
  // Neighbours mostly share a bin, and would wait for each other at one counter.
  std::array<std::array<int, 4>, kColourBinCount> counts{};
  for (int y = 0; y < pixels.rows; ++y) {
    uchar* row = bins.map[y];
    BinRow(pixels.ptr(y), pixels.cols, space, row);
    for (int x = 0, width = pixels.cols; x < width; ++x) ++counts[row[x]][x & 3];
  }
  for (int bin = 0; bin < kColourBinCount; ++bin)
    bins.counts[bin] = std::reduce(counts[bin].begin(), counts[bin].end());
  return bins;
}

}  // namespace akin
