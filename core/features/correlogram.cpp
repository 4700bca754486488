#include <array>
#include <cmath>

#include "core/base/vectorise.h"
#include "core/features/canvas.h"
#include "core/features/extractor.h"
#include "core/image/segmentation/working_size.h"

namespace akin {
namespace {

constexpr std::array kDistances{1, 3, 7};
constexpr int kBorder = kDistances.back();

// For each pixel, how many of its four neighbours at this distance share its colour.
AKIN_VECTORISED void CountMatches(const uchar* __restrict row, int width, int stride, int distance,
                                  uchar* __restrict matches) {
  const int down = distance * stride;
  for (int x = 0; x < width; ++x) {
    matches[x] = int{row[x] == row[x - distance]} + int{row[x] == row[x + distance]} +
                 int{row[x] == row[x - down]} + int{row[x] == row[x + down]};
  }
}

// The autocorrelogram (Huang and others, 1997): for each HSV colour and distance, the chance that a
// pixel so far from one of that colour has it too. Rare colours are drawn towards zero.
std::vector<float> Correlogram(Canvas& canvas) {
  const cv::Mat1b padded = Pad(canvas.Bins(ColourSpace::kHsv).map, kBorder);
  const cv::Size size = canvas.Size();
  std::array<std::array<uchar, kWorkingSide>, kDistances.size()> row_matches{};
  std::array<std::array<int, kDistances.size() + 1>, kColourBinCount> sums{};
  for (int y = 0; y < size.height; y += 2) {
    const uchar* row = padded[y + kBorder] + kBorder;
    for (std::size_t d = 0; d < kDistances.size(); ++d) {
      CountMatches(row, size.width, padded.cols, kDistances[d], row_matches[d].data());
    }
    for (int x = 0; x < size.width; ++x) {
      for (std::size_t d = 0; d < kDistances.size(); ++d) sums[row[x]][d] += row_matches[d][x];
      sums[row[x]].back() += 4;
    }
  }
  const float rare = 0.01F * size.area();
  std::vector<float> values;
  for (const auto& colour : sums) {
    for (std::size_t d = 0; d < kDistances.size(); ++d) {
      values.push_back(std::sqrt(colour[d] / (colour.back() + rare)));
    }
  }
  return values;
}

const ExtractorRegistration kCorrelogramFamily([] {
  return Extractor{.key = "correlogram",
                   .label = "Colour spread",
                   .tooltip = "Whether each colour lies in broad patches or in specks.",
                   .group = FeatureGroup::kColour,
                   .signature = {.size = 64},
                   .extract = FromCanvas(Correlogram)};
});

}  // namespace
}  // namespace akin
