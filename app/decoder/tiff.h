#pragma once

#include <vips/vips8>

#include "app/decoder/input.h"
#include "app/decoder/task.h"

// What libvips does not do of a TIFF file.
namespace akin::decoder {

struct TiffLayout {
  int extra_bands = 0;           // After the colours. An editor's saved selections are among them.
  int alpha = -1;                // Which of those is transparency, if any.
  bool luma_and_chroma = false;  // Outside new-style JPEG, libvips refuses or misreads them.
};

TiffLayout ReadTiffLayout(const Input& input);

// The whole first page as RGB, by libtiff's own conversion.
vips::VImage LoadTiffAsRgb(const Input& input, const Task& task);

BasicTags ReadBasicTiffTags(const Input& input);

}  // namespace akin::decoder
