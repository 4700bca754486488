#pragma once

#include <cstdint>
#include <map>
#include <span>

#include "core/base/rows.h"
#include "core/features/extractor.h"
#include "core/ml/feedback/blocks.h"

namespace akin {

// A vector of unit length is stored times this.
inline constexpr float kSignatureScale = 127;

// One family's part of a signature is its reduced global vector, then its memberships in the
// codewords, then one row for each place. Each value is a byte.
struct SignatureShape {
  Eigen::Index values = 0;
  Eigen::Index codewords = 0;
  Eigen::Index local_values = 0;  // Bytes in each row; see PlaceRows.
};

// One family's part of a signature, in the bytes that are stored.
struct SignatureView {
  // Throws Error if the length does not fit the shape.
  static SignatureView Parse(std::span<const std::uint8_t> bytes, const SignatureShape& shape);

  RowsView<std::int8_t> values;
  RowsView<std::uint8_t> memberships;
  RowsView<std::int8_t> local;
};

// Rounds the values to signed bytes.
void AppendRounded(Bytes& bytes, const MatrixView& values);

// All that search knows of one picture.
struct Signature {
  void Set(const FamilyBlock& block, const SignatureView& part);

  RowVector values;  // The family blocks: each of unit length, or zeros where it is not present.
  FamilySet present;
  std::map<FamilyIndex, Rows<std::uint8_t>> memberships;
  std::map<FamilyIndex, Rows<std::int8_t>> local;
};

}  // namespace akin
