#pragma once

#include <string_view>
#include <vips/vips8>

#include "app/decoder/input.h"
#include "app/decoder/sniff.h"
#include "app/decoder/task.h"

namespace akin::decoder {

// Reads the header; pixels are decoded when they are used, once and from the top. `frame` chooses
// among those of an animation.
vips::VImage Load(const Input& input, Format format, const Task& task, int frame = 0);

int FrameCount(const vips::VImage& first, const Input& input, Format format);

// The bytes must outlive the image.
vips::VImage LoadTiffFromMemory(std::string_view tiff);

// Phones store a small copy, which decodes fifty times faster than the picture.
vips::VImage PreferHeifPreview(const vips::VImage& image, const Input& input, const Task& task);

// An upper estimate of what the format's library holds while it decodes.
std::int64_t WorkingBytes(const vips::VImage& image, Format format, std::int64_t file_size);

}  // namespace akin::decoder
