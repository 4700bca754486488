#include <array>
#include <cmath>

#include "core/features/canvas.h"
#include "core/features/extractor.h"
#include "core/features/pooling.h"

namespace akin {
namespace {

constexpr int kLevels = 12;
constexpr int kDistance = 6;

// Energy, entropy, contrast and homogeneity, each brought to about [0, 1].
std::array<float, 4> Statistics(const cv::Mat1b& levels, cv::Point offset) {
  std::array<std::array<int, kLevels>, kLevels> counts{};
  float pairs = 0;
  const int begin = std::max(0, -offset.x);
  const int end = levels.cols - std::max(0, offset.x);
  for (int y = 0; y + offset.y < levels.rows; y += 2) {
    const uchar* row = levels[y];
    const uchar* other = levels[y + offset.y];
    for (int x = begin; x < end; x += 2) ++counts[row[x]][other[x + offset.x]];
    const int in_row = (end - begin + 1) / 2;
    pairs += in_row;
  }
  float energy = 0;
  float entropy = 0;
  float contrast = 0;
  float homogeneity = 0;
  for (int i = 0; i < kLevels; ++i) {
    for (int j = 0; j < kLevels; ++j) {
      const float p = (counts[i][j] + counts[j][i]) / (2 * pairs);
      if (p == 0) continue;
      energy += p * p;
      entropy -= p * std::log(p);
      contrast += p * (i - j) * (i - j);
      homogeneity += p / (1 + std::abs(i - j));
    }
  }
  return {std::sqrt(energy), entropy / (2 * std::log(float{kLevels})),
          2 * std::sqrt(contrast) / kLevels, homogeneity};
}

// Statistics of the grey-level co-occurrence matrix in four directions (Haralick, 1973).
std::vector<float> Cooccurrence(Canvas& canvas) {
  cv::Mat1b levels;
  canvas.Lightness().convertTo(levels, CV_8U, kLevels / 100.1, -0.5);
  std::vector<float> values;
  for (const cv::Point direction : {cv::Point(1, 0), {1, 1}, {0, 1}, {-1, 1}}) {
    Append(values, Statistics(levels, direction * kDistance));
  }
  return values;
}

const ExtractorRegistration kCooccurrenceFamily([] {
  return Extractor{.key = "glcm",
                   .label = "Smoothness",
                   .tooltip = "How even or busy the tones are from one spot to the next.",
                   .group = FeatureGroup::kTexture,
                   .signature = {.size = 16},
                   .extract = FromCanvas(Cooccurrence)};
});

}  // namespace
}  // namespace akin
