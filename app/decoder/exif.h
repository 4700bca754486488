#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace akin::decoder {

struct Exif {
  int orientation = 1;
  std::int64_t taken = 0;  // Local time in seconds since 1970; 0 if unknown.
  bool adobe_rgb = false;  // Cameras say so here, and embed no profile.
};

inline constexpr std::string_view kExifPrefix{"Exif\0\0", 6};

std::int64_t ParseExifTime(const std::string& text);

// Takes a TIFF structure, with or without kExifPrefix.
Exif ParseExif(std::string_view block);

}  // namespace akin::decoder
