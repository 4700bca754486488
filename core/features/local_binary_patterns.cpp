#include <array>
#include <bit>
#include <cstdint>

#include "core/base/vectorise.h"
#include "core/features/canvas.h"
#include "core/features/extractor.h"
#include "core/features/pooling.h"
#include "core/image/segmentation/working_size.h"

namespace akin {
namespace {

constexpr int kPatterns = 59;
constexpr float kNoise = 0.5F;  // Smaller differences are lost when a picture is saved again.

// Numbers the 58 rings that change at most twice between 0 and 1. All others share the last.
constexpr std::array<int, 256> UniformPatterns() {
  std::array<int, 256> patterns{};
  int next = 0;
  for (unsigned ring = 0; ring < 256; ++ring) {
    const int changes = std::popcount(ring ^ std::rotl(static_cast<std::uint8_t>(ring), 1));
    patterns[ring] = changes <= 2 ? next++ : kPatterns - 1;
  }
  return patterns;
}

// One bit for each of the eight neighbours, set where it is greater.
AKIN_VECTORISED void FindRings(const float* __restrict row, int width, int stride,
                               int* __restrict rings) {
  const std::array offsets{-stride - 1, -stride, -stride + 1, 1,
                           stride + 1,  stride,  stride - 1,  -1};
  for (int x = 0; x < width; ++x) {
    int ring = 0;
    for (int bit = 0; bit < 8; ++bit)
      ring |= row[x + offsets[bit]] > row[x] + kNoise ? 1 << bit : 0;
    rings[x] = ring;
  }
}

std::array<float, kPatterns> PatternHistogram(const cv::Mat1f& plane) {
  static constexpr std::array<int, 256> kPatternOfRing = UniformPatterns();
  std::array<int, 256> counts{};
  std::array<int, kWorkingSide> rings{};
  for (int y = 1; y + 1 < plane.rows; ++y) {
    FindRings(plane[y] + 1, plane.cols - 2, plane.cols, rings.data());
    for (int x = 0, end = plane.cols - 2; x < end; ++x) ++counts[rings[x]];
  }
  std::array<float, kPatterns> histogram{};
  for (int ring = 0; ring < 256; ++ring) histogram[kPatternOfRing[ring]] += counts[ring];
  TakeRootShares(histogram);
  return histogram;
}

// Uniform patterns (Ojala and others, 2002) of lightness at three scales, and of u and v.
std::vector<float> LocalBinaryPatterns(Canvas& canvas) {
  std::vector<float> values;
  for (int level = 0; level < 3; ++level) Append(values, PatternHistogram(canvas.Lightness(level)));
  for (const int chroma : {1, 2}) Append(values, PatternHistogram(canvas.Colours(1)[chroma]));
  return values;
}

const ExtractorRegistration kLocalBinaryPatternsFamily([] {
  return Extractor{.key = "lbp",
                   .label = "Surface",
                   .tooltip = "The finest grain of surfaces, such as fur, sand or glass.",
                   .group = FeatureGroup::kTexture,
                   .signature = {.size = 64},
                   .extract = FromCanvas(LocalBinaryPatterns)};
});

}  // namespace
}  // namespace akin
