#pragma once

#include <string_view>
#include <vips/vips8>

// libvips reads only the first frame of an animated PNG.
namespace akin::decoder {

// 0 for a still picture.
int PngFrameCount(std::string_view png);

// The picture as it stands at this frame, as 8-bit RGBA. Holds up to three such pictures meanwhile.
vips::VImage LoadPngFrame(std::string_view png, int frame);

}  // namespace akin::decoder
