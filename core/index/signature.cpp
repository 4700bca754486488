#include "core/index/signature.h"

#include <cmath>

namespace akin {

using Eigen::Index;

void NormaliseWeights(Blocks& blocks) {
  float total = 0;
  for (const FamilyBlock& block : blocks) total += block.weight;
  for (FamilyBlock& block : blocks) block.weight /= total;
}

Matrix Weighted(const MatrixView& rows, const Blocks& blocks) {
  Index width = 0;
  for (const FamilyBlock& block : blocks) width += block.size;
  Matrix joined(rows.rows(), width);
  Index next = 0;
  for (const FamilyBlock& block : blocks) {
    joined.middleCols(next, block.size) = std::sqrt(block.weight) * block.Of(rows);
    next += block.size;
  }
  return joined;
}

SignatureView::SignatureView(std::span<const std::uint8_t> bytes, const SignatureShape& shape)
    : bytes_(bytes), shape_(shape) {
  const Index region_bytes = std::ssize(bytes) - shape.values - shape.codewords;
  if (region_bytes <= 0 || region_bytes % shape.region_values != 0) {
    throw Error("The collection is damaged: a signature has the wrong length.");
  }
}

RowsView<std::int8_t> SignatureView::Regions() const {
  const Index start = shape_.values + shape_.codewords;
  return {Signed(start), (std::ssize(bytes_) - start) / shape_.region_values, shape_.region_values};
}

Bytes PackSignature(const RowVector& values, const Rows<std::uint8_t>& memberships,
                    const Matrix& regions) {
  Bytes bytes;
  bytes.reserve(values.size() + memberships.size() + regions.size());
  const auto append_rounded = [&](const MatrixView& rows) {
    const Rows<std::int8_t> rounded = rows.array().max(-127).min(127).rint().cast<std::int8_t>();
    bytes.insert(bytes.end(), rounded.data(), rounded.data() + rounded.size());
  };
  append_rounded(values);
  bytes.insert(bytes.end(), memberships.data(), memberships.data() + memberships.size());
  append_rounded(regions);
  return bytes;
}

}  // namespace akin
