#pragma once

#include <cstdint>
#include <string_view>
#include <vector>
#include <vips/vips8>

#include "app/decoder/input.h"

namespace akin::decoder {

// Call before using libvips. Plain JPEG files do not need it, and are spared its start-up.
void StartVips();

vips::VImage WithProfile(const vips::VImage& image, std::string_view icc);

// Three bytes a pixel, by the attached profile where there is a usable one. Takes no alpha.
std::vector<std::uint8_t> ToSrgb(vips::VImage image);

// An ICC profile for a HEIC or AVIF file that names wide-gamut or HDR colours by their code numbers
// (nclx), which libvips ignores. Empty for any other.
std::string ProfileFromColourCodes(const Input& input);

}  // namespace akin::decoder
