#pragma once

#include <string>

#include "app/decoder/input.h"
#include "core/image/tag_request.h"

namespace akin::decoder {

// See TagWriter::Compose.
std::string ComposeTags(const Input& input, const TagRequest& request);

}  // namespace akin::decoder
