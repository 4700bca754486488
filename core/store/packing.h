#pragma once

#include <span>
#include <string_view>

#include "core/features/feature_set.h"

namespace akin {

// Features as they are stored; docs/format.md gives the layout. Damage is thrown as Error.

Bytes Pack(const FeatureSet& features);
Matrix RoundedAsPacked(const Matrix& values);
FeatureSet Unpack(std::string_view packed);

// The pieces of that layout.
Bytes Decompress(std::string_view packed);
std::vector<std::uint16_t> DecompressWords(std::string_view packed);
void WordsToFloats(const std::uint16_t* words, float* values, std::size_t count);
void ExpectIntact(bool intact);

}  // namespace akin
