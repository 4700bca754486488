#include <algorithm>
#include <array>
#include <cmath>
#include <opencv2/imgproc.hpp>

#include "core/features/description.h"
#include "core/image/segmentation/luv.h"

namespace akin {
namespace {

using Eigen::ArrayXf;

constexpr int kLookSide = 64;
constexpr int kLookHues = 12;

constexpr auto kLookMeasures = std::to_array<std::string_view>(
    {"lightness",      "brightness", "light shadows", "light midtones", "light highlights",
     "contrast",       "dark areas", "light areas",   "chroma",         "colour throughout",
     "colour accents", "saturation", "vividness",     "red cast",       "yellow cast",
     "colour variety", "red",        "orange",        "yellow",         "lime",
     "green",          "sea green",  "cyan",          "azure",          "blue",
     "violet",         "magenta",    "pink",          "fine detail",    "light centre",
     "light top"});

ArrayXf PixelsOf(const cv::Mat1f& plane, float unit) {
  return ArrayXf::Map(plane[0], kLookSide * kLookSide) / unit;
}

float Quantile(ArrayXf values, float share) {
  const auto rank = static_cast<Eigen::Index>(share * static_cast<float>(values.size() - 1));
  std::nth_element(values.begin(), values.begin() + rank, values.end());
  return values[rank];
}

// From 0 at `from` to 1 at `to`.
ArrayXf Ramp(const ArrayXf& values, float from, float to) {
  return ((values - from) / (to - from)).max(0).min(1);
}

// Shares and amounts of colour are kept as square roots, which spreads them more evenly.
FeatureSet ExtractLook(ExtractorInput& input) {
  cv::Mat3b pixels;
  cv::resize(input.Pixels(), pixels, {kLookSide, kLookSide}, 0, 0, cv::INTER_AREA);
  const Luv luv = ToLuv(pixels);
  cv::Mat3f colours;
  pixels.convertTo(colours, CV_32F, 1.0 / 255);
  cv::cvtColor(colours, colours, cv::COLOR_RGB2HSV);
  std::array<cv::Mat1f, 3> hsv;
  cv::split(colours, hsv.data());

  const ArrayXf light = PixelsOf(luv[0], 100);
  const ArrayXf u = PixelsOf(luv[1], 100);
  const ArrayXf v = PixelsOf(luv[2], 100);
  const ArrayXf chroma = (u.square() + v.square()).sqrt();
  const ArrayXf hue = PixelsOf(hsv[0], 360.0F / kLookHues);
  const ArrayXf saturation = PixelsOf(hsv[1], 1);
  const ArrayXf value = PixelsOf(hsv[2], 1);
  const auto root = [](const ArrayXf& amounts) { return std::sqrt(amounts.mean()); };
  std::vector<float> measures = {light.mean(),
                                 value.mean(),
                                 Quantile(light, 0.1F),
                                 Quantile(light, 0.5F),
                                 Quantile(light, 0.9F),
                                 Deviation(light),
                                 root(Ramp(light, 0.3F, 0.1F)),
                                 root(Ramp(light, 0.7F, 0.9F)),
                                 root(chroma),
                                 std::sqrt(Quantile(chroma, 0.25F)),
                                 std::sqrt(Quantile(chroma, 0.9F)),
                                 root(saturation),
                                 root(saturation * value),
                                 u.mean(),
                                 v.mean(),
                                 std::sqrt(std::hypot(Deviation(u), Deviation(v)))};
  const ArrayXf coloured = Ramp(saturation, 0.25F, 0.55F) * Ramp(value, 0.2F, 0.5F);
  for (int centre = 0; centre < kLookHues; ++centre) {
    const ArrayXf apart = (hue - static_cast<float>(centre)).abs();
    measures.push_back(root(coloured * Ramp(apart.min(kLookHues - apart), 1, 0)));
  }

  cv::Mat1f smooth;
  cv::blur(luv[0], smooth, {3, 3});
  const auto rows = light.reshaped<Eigen::RowMajor>(kLookSide, kLookSide);
  constexpr int kHalf = kLookSide / 2;
  measures.push_back((light - PixelsOf(smooth, 100)).abs().mean());
  measures.push_back(rows.block(kHalf / 2, kHalf / 2, kHalf, kHalf).mean() - light.mean());
  measures.push_back(rows.topRows(kHalf).mean() - rows.bottomRows(kHalf).mean());
  return {AsRow(measures)};
}

const ExtractorRegistration kLookFamily([] {
  return Extractor{.key = "look",
                   .label = "Look",
                   .tooltip = "How light, hard and colourful it is, and which hues stand out.",
                   .group = FeatureGroup::kLight,
                   .signature = {.size = kLookMeasures.size(), .measures = kLookMeasures},
                   .extract = ExtractLook};
});

}  // namespace
}  // namespace akin
