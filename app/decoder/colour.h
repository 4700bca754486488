#pragma once

#include <libheif/heif.h>

#include <cstdint>
#include <string>
#include <vector>
#include <vips/vips8>

namespace akin::decoder {

// Call before using libvips. Plain JPEG files do not need it, and are spared its start-up.
void StartVips();

// Grey or RGB samples as 8 or 16 bits whose highest value is white. Floats are linear light, unless
// a profile is to say what they are.
vips::VImage ToUsualDepth(vips::VImage image, bool has_profile);

// Three bytes a pixel, by the ICC profile where there is a usable one. Takes no alpha.
std::vector<std::uint8_t> ToSrgb(vips::VImage image, const std::string& icc);

// An ICC profile for wide-gamut or HDR colours that are named by their code numbers (nclx), which
// libvips ignores. Empty for any others.
std::string ProfileOf(const heif_color_profile_nclx& codes);

}  // namespace akin::decoder
