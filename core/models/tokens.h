#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

#include "core/models/network.h"

namespace akin {

using TextTokens = std::array<std::int32_t, siglip::kTextLength>;

// As SigLIP's training texts were: in lower case, without ASCII punctuation, with single spaces.
std::string CanonicalText(std::string_view text);

// The canonical text's first pieces under the installed vocabulary, then end marks. Throws Error if
// the vocabulary knows nothing in it.
TextTokens Tokenise(std::string_view text);

}  // namespace akin
