#include "core/features/region_features.h"

#include <algorithm>
#include <cmath>
#include <span>

#include "core/features/canvas.h"
#include "core/features/coarseness.h"
#include "core/features/jseg_regions.h"

namespace akin {
namespace {

constexpr int kHsvBins = 64;
constexpr int kOrientations = kDirections / 2;
constexpr float kStrongGradient = 4;
static_assert(9 + kHsvBins + kCoarsenessSizes + kOrientations == kRegionFeatureCount);

struct RegionSums {
  double area = 0;
  std::array<cv::Vec3d, 3> powers;  // For L, u and v: the first, second and third.
  std::array<float, kHsvBins> colours{};
  std::array<float, kCoarsenessSizes> coarseness{};
  std::array<float, kOrientations> orientations{};
};

// Over the first pixel of every block of 2x2, of which each region has some.
std::vector<RegionSums> SumOverRegions(Canvas& canvas, const Segmentation& segmentation) {
  const Luv& luv = canvas.Colours();
  const cv::Mat1b& hsv = canvas.Bins(ColourSpace::kHsv).map;
  const Gradients& gradients = canvas.Slopes();
  const cv::Mat1b window_sizes = BestWindowSizes(canvas.Lightness());
  std::vector<RegionSums> regions(segmentation.count);
  const cv::Size size = canvas.Size();
  for (int y = 0; y < size.height; y += 2) {
    for (int x = 0; x < size.width; x += 2) {
      RegionSums& sums = regions[segmentation.map(y, x)];
      ++sums.area;
      for (int channel = 0; channel < 3; ++channel) {
        const double value = luv[channel](y, x);
        sums.powers[channel] += cv::Vec3d(value, value * value, value * value * value);
      }
      ++sums.colours[hsv(y, x) / 32 * 16 + hsv(y, x) % 16];
      ++sums.coarseness[window_sizes(y, x)];
      sums.orientations[Orientation(gradients.direction(y, x))] +=
          static_cast<float>(gradients.magnitude(y, x) > kStrongGradient);
    }
  }
  return regions;
}

std::array<float, kRegionFeatureCount> Features(const RegionSums& sums) {
  std::array<float, kRegionFeatureCount> features{};
  for (int channel = 0; channel < 3; ++channel) {
    const auto [mean, square, cube] = (sums.powers[channel] / sums.area).val;
    features[channel] = mean;
    features[3 + channel] = std::sqrt(std::max(square - mean * mean, 0.0));
    features[6 + channel] = std::cbrt(cube - 3 * mean * square + 2 * mean * mean * mean);
  }
  // Shares of the area, so that a region with few strong gradients has small values.
  auto* next = features.begin() + 9;
  const auto add_roots = [&](std::span<const float> counts) {
    for (const float count : counts) *next++ = std::sqrt(count / sums.area);
  };
  add_roots(sums.colours);
  add_roots(sums.coarseness);
  add_roots(sums.orientations);
  return features;
}

FeatureSet ExtractRegionFeatures(ExtractorInput& input) {
  const FeatureSet& regions = input.Dependency(kJseg);
  const Segmentation segmentation{regions.region_map, static_cast<int>(regions.places.size())};
  return {.local = DescribeRegions(input.Working(), segmentation), .places = regions.places};
}

// The histogram repeats the moments, and its many sparse bins would crowd texture out of the main
// directions, so it counts a third.
const ExtractorRegistration kRegionsFamily([] {
  return Extractor{
      .key = "regions",
      .label = "Regions",
      .tooltip = "The kinds of area in the picture, such as sky, foliage or skin.",
      .depends_on = {kJseg},
      .signature = {.size = 64,
                    .local = LocalEncoding::kFuzzyCodebook,
                    .local_size = 32,
                    .blocks = {{9}, {kHsvBins, 1.0F / 3}, {kCoarsenessSizes}, {kOrientations}}},
      .extract = ExtractRegionFeatures};
});

}  // namespace

Matrix DescribeRegions(Canvas& canvas, const Segmentation& segmentation) {
  Matrix rows(segmentation.count, kRegionFeatureCount);
  for (int region = 0; const RegionSums& sums : SumOverRegions(canvas, segmentation)) {
    rows.row(region++) = AsRow(Features(sums));
  }
  return rows;
}

}  // namespace akin
