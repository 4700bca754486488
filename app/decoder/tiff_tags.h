#pragma once

#include <cstdint>

#include "app/decoder/input.h"

namespace akin::decoder {

// What libvips does not pass on of a TIFF file.
struct TiffTags {
  int extra_bands = 0;     // After the colours. An editor's saved selections are among them.
  int alpha = -1;          // Which of those is transparency, if any.
  bool ycbcr = false;      // Whether libvips takes luma and chroma for RGB.
  std::int64_t taken = 0;  // As in Exif.
};

TiffTags ReadTiffTags(const Input& input);

}  // namespace akin::decoder
