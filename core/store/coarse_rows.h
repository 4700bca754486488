#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/base/matrix.h"
#include "core/base/types.h"

namespace akin {

// The places of one picture, in a form that compresses to under two bits a value. They are much
// alike, so each one's difference from the whole picture is predicted from three earlier ones, and
// only the rest is rounded, to a step of about that difference's deviation.
struct CoarseRows {
  static constexpr int kParents = 3;
  // For each row: its step as -16 log2, and then each parent with its factor in 64ths. Parent 0 is
  // the whole picture, and parent n the difference of row n - 1.
  static constexpr std::size_t kWordsInRow = 1 + 2 * kParents;

  static CoarseRows Encode(const Matrix& rows, const RowVector& whole);
  Matrix Decode(const RowVector& whole) const;  // Throws CollectionDamaged.

  std::vector<std::uint16_t> words;
  Bytes levels;  // From -7 to 7, plus 8, two to a byte.
};

}  // namespace akin
