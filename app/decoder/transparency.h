#pragma once

#include <cstdint>
#include <span>

#include "app/decoder/task.h"

namespace akin::decoder {

// Takes a picture that lies on white, and its opacity from 0 to 255. If most of its outline is
// white too, and so cannot be seen, lays it on dark grey instead.
void ShowWhiteArtwork(Picture& picture, std::span<const std::uint8_t> opacity);

}  // namespace akin::decoder
