#include "app/decoder/transparency.h"

#include <algorithm>
#include <numeric>

namespace akin::decoder {
namespace {

constexpr int kOpaque = 255;

// Each pixel counts by how much more opaque it is than its clearest neighbour.
double WhiteShareOfOutline(const Picture& picture, std::span<const std::uint8_t> opacity) {
  constexpr double kLeastVisible = 0.1;  // The artwork's own distance from white, from 0 to 1.
  const std::size_t width = picture.size.width;
  double outline = 0;
  double white = 0;
  for (std::size_t i = 0; i < opacity.size(); ++i) {
    const std::size_t x = i % width;
    const int clearest = std::min({opacity[x > 0 ? i - 1 : i], opacity[x + 1 < width ? i + 1 : i],
                                   opacity[i >= width ? i - width : i],
                                   opacity[i + width < opacity.size() ? i + width : i]});
    const int step = opacity[i] - clearest;
    if (step <= 0) continue;
    const std::uint8_t* rgb = &picture.pixels[3 * i];
    outline += step;
    if (kOpaque - std::min({rgb[0], rgb[1], rgb[2]}) < kLeastVisible * opacity[i]) white += step;
  }
  return outline > 0 ? white / outline : 0;
}

}  // namespace

void ShowWhiteArtwork(Picture& picture, std::span<const std::uint8_t> opacity) {
  constexpr double kMostCovered = 0.95;  // More is a page or a window with rounded corners.
  constexpr int kDarkGrey = 64;
  const double covered = std::accumulate(opacity.begin(), opacity.end(), 0.0) / kOpaque /
                         static_cast<double>(opacity.size());
  if (covered > kMostCovered || WhiteShareOfOutline(picture, opacity) < 0.4) return;
  for (std::size_t i = 0; i < picture.pixels.size(); ++i) {
    const int behind = (kOpaque - opacity[i / 3]) * (kOpaque - kDarkGrey) / kOpaque;
    picture.pixels[i] = std::max(0, picture.pixels[i] - behind);
  }
}

}  // namespace akin::decoder
