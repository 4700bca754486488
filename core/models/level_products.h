#pragma once

#include <cstdint>

#include "core/base/rows.h"

// The products of 8-bit integers, in which the models spend most of their time.
namespace akin {

inline constexpr int kInputZero = 128;  // The level that stands for 0 in an input.
inline constexpr int kTopWeight = 63;   // AVX2 adds pairs of products in 16 bits.

// inputs weights^T, exactly, on the calling thread. The width is a multiple of 64.
Rows<std::int32_t> LevelProducts(const Rows<std::uint8_t>& inputs,
                                 const RowsView<std::int8_t>& weights);

}  // namespace akin
