#pragma once

#include <lcms2.h>

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace akin::decoder {

// An ICC profile of RGB with this curve in each band, which it frees. Empty if there is none such.
std::string RgbProfile(const cmsCIExyY& white, const cmsCIExyYTRIPLE& primaries,
                       cmsToneCurve* curve);

const std::string& AdobeRgbProfile();

// Grey, RGB or CMYK samples as sRGB. Nothing if the ICC profile is missing, broken or for other
// bands, which is no reason to lose the picture.
std::optional<std::vector<std::uint8_t>> ApplyProfile(const std::string& icc,
                                                      std::span<const std::uint8_t> samples,
                                                      int bands, int bytes_per_sample);

}  // namespace akin::decoder
