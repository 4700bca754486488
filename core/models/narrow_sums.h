#pragma once

#include "core/models/level_products.h"

namespace akin {

inline constexpr Eigen::Index kPanelWeights = 16;  // Their number must be a multiple of this.

// LevelProducts for processors with AVX2 but no VNNI. There oneDNN must widen every pair of
// products to 32 bits, with a second multiplication. This adds 32 products in 16 bits wherever
// |x . w| <= |x| |w| shows that their sum fits.
Rows<std::int32_t> ProductsByNarrowSums(const Rows<std::uint8_t>& inputs,
                                        const RowsView<std::int8_t>& weights);

}  // namespace akin
