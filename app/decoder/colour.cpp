#include "app/decoder/colour.h"

#include <lcms2.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "app/decoder/profile.h"

namespace akin::decoder {
namespace {

using vips::VImage;

// ITU-R BT.2100's two HDR signals as light, where 1 is diffuse white (203 cd/m^2, BT.2408).
double PqToLight(double signal) {
  const double e = std::pow(signal, 1 / 78.84375);
  const double ratio = std::max(e - 0.8359375, 0.0) / (18.8515625 - 18.6875 * e);
  return std::pow(ratio, 1 / 0.1593017578125) * 10000 / 203;
}

double HlgToLight(double signal) {
  const double scene = signal <= 0.5
                           ? signal * signal / 3
                           : (std::exp((signal - 0.55991073) / 0.17883277) + 0.28466892) / 12;
  return std::pow(scene, 1.2) * 1000 / 203;
}

double SrgbToLight(double signal) {
  return signal <= 0.04045 ? signal / 12.92 : std::pow((signal + 0.055) / 1.055, 2.4);
}

// Leaves all but highlights as they are, and rolls those off towards 1.
double CompressHighlights(double light) {
  constexpr double kKnee = 0.5;
  const double above = light - kKnee;
  return above <= 0 ? light : kKnee + (1 - kKnee) * above / (above + 1 - kKnee);
}

// The sample of white in a grey or RGB picture; 0 where nothing need or can be said.
double UnusualWhite(const VImage& image) {
  const VipsInterpretation meaning = image.interpretation();
  if (meaning == VIPS_INTERPRETATION_LAB || meaning == VIPS_INTERPRETATION_CMYK) return 0;
  if (vips_band_format_isfloat(image.format()) != 0) return 1;
  if (image.format() == VIPS_FORMAT_UINT) return UINT32_MAX;
  const double stated =
      image.get_typeof("ppm-max-value") != 0 ? image.get_double("ppm-max-value") : 0;
  return stated == UINT8_MAX ? 0 : stated;
}

// How many bands a profile would apply to; 0 for Lab, floats and the like.
int DeviceBands(const VImage& image) {
  if (image.format() != VIPS_FORMAT_UCHAR && image.format() != VIPS_FORMAT_USHORT) return 0;
  switch (vips_image_guess_interpretation(image.get_image())) {
    case VIPS_INTERPRETATION_B_W:
    case VIPS_INTERPRETATION_GREY16:
      return 1;
    case VIPS_INTERPRETATION_sRGB:
    case VIPS_INTERPRETATION_RGB16:
      return 3;
    case VIPS_INTERPRETATION_CMYK:
      return 4;
    default:
      return 0;
  }
}

}  // namespace

void StartVips() {
  [[maybe_unused]] static const bool started = [] {
    if (VIPS_INIT("akin-decoder") != 0) throw vips::VError();
    vips_concurrency_set(1);  // There is one worker for each core.
    vips_cache_set_max(0);
    return true;
  }();
  vips_error_clear();  // Its one buffer still holds what was said of earlier files.
}

VImage ToUsualDepth(VImage image, bool has_profile) {
  const double white = UnusualWhite(image);
  if (white == 0) return image;
  const bool grey = image.bands() < 3;
  const auto meaning = [&](VipsInterpretation interpretation) {
    return image.copy(VImage::option()->set("interpretation", interpretation));
  };
  if (vips_band_format_isfloat(image.format()) != 0 && !has_profile) {
    // Versions of libvips differ on the range of alpha in floats, so it is converted apart.
    const int colours = grey ? 1 : 3;
    const VImage stored = image;
    image = grey ? VImage::bandjoin({stored[0], stored[0], stored[0]})
                 : stored.extract_band(0, VImage::option()->set("n", colours));
    image = meaning(VIPS_INTERPRETATION_scRGB).colourspace(VIPS_INTERPRETATION_sRGB);
    if (stored.bands() == colours) return image;
    return image.bandjoin((stored[colours] * UINT8_MAX + 0.5).cast(VIPS_FORMAT_UCHAR));
  }
  image = (image * (UINT16_MAX / white)).cast(VIPS_FORMAT_USHORT);
  return meaning(grey ? VIPS_INTERPRETATION_GREY16 : VIPS_INTERPRETATION_RGB16);
}

std::vector<std::uint8_t> ToSrgb(VImage image, const std::string& icc) {
  if (const int bands = DeviceBands(image); bands > 0 && !icc.empty()) {
    image = image.extract_band(0, VImage::option()->set("n", bands)).copy_memory();
    const std::span samples(static_cast<const std::uint8_t*>(image.data()),
                            VIPS_IMAGE_SIZEOF_IMAGE(image.get_image()));
    auto pixels = ApplyProfile(icc, samples, bands, image.format() == VIPS_FORMAT_USHORT ? 2 : 1);
    if (pixels) return std::move(*pixels);
  }
  if (image.interpretation() != VIPS_INTERPRETATION_sRGB) {
    image = image.colourspace(VIPS_INTERPRETATION_sRGB);
  }
  if (image.bands() > 3) image = image.extract_band(0, VImage::option()->set("n", 3));
  if (image.format() != VIPS_FORMAT_UCHAR) image = image.cast(VIPS_FORMAT_UCHAR);
  std::vector<std::uint8_t> pixels(std::size_t{3} * image.width() * image.height());
  image.write(VImage::new_from_memory(pixels.data(), pixels.size(), image.width(), image.height(),
                                      3, VIPS_FORMAT_UCHAR));
  return pixels;
}

std::string ProfileOf(const heif_color_profile_nclx& codes) {
  const bool pq = codes.transfer_characteristics == heif_transfer_characteristic_ITU_R_BT_2100_0_PQ;
  const bool hlg =
      codes.transfer_characteristics == heif_transfer_characteristic_ITU_R_BT_2100_0_HLG;
  const bool wide = codes.color_primaries == heif_color_primaries_ITU_R_BT_2020_2_and_2100_0 ||
                    codes.color_primaries == heif_color_primaries_SMPTE_EG_432_1;
  if (!pq && !hlg && !wide) return {};

  std::array<cmsUInt16Number, 1024> table{};
  for (std::size_t i = 0; i < table.size(); ++i) {
    const double signal = static_cast<double>(i) / (table.size() - 1);
    const double light = pq || hlg ? CompressHighlights(pq ? PqToLight(signal) : HlgToLight(signal))
                                   : SrgbToLight(signal);
    table[i] = std::lround(light * 65535);
  }
  const cmsCIExyY white = {codes.color_primary_white_x, codes.color_primary_white_y, 1};
  const cmsCIExyYTRIPLE primaries = {{codes.color_primary_red_x, codes.color_primary_red_y, 1},
                                     {codes.color_primary_green_x, codes.color_primary_green_y, 1},
                                     {codes.color_primary_blue_x, codes.color_primary_blue_y, 1}};
  return RgbProfile(white, primaries,
                    cmsBuildTabulatedToneCurve16(nullptr, table.size(), table.data()));
}

}  // namespace akin::decoder
