#include "core/ml/feedback/blocks.h"

namespace akin {

void NormaliseWeights(Blocks& blocks) {
  float total = 0;
  for (const FamilyBlock& block : blocks) total += block.weight;
  for (FamilyBlock& block : blocks) block.weight /= total;
}

Matrix Weighted(const MatrixView& rows, const Blocks& blocks) {
  Eigen::Index width = 0;
  for (const FamilyBlock& block : blocks) width += block.size;
  Matrix joined(rows.rows(), width);
  Eigen::Index next = 0;
  for (const FamilyBlock& block : blocks) {
    joined.middleCols(next, block.size) = std::sqrt(block.weight) * block.Of(rows);
    next += block.size;
  }
  return joined;
}

}  // namespace akin
