#pragma once

#include <vector>

#include "core/base/matrix.h"
#include "core/base/types.h"

namespace akin {

// The columns of a signature that hold one family: a vector of unit length, or zeros.
struct FamilyBlock {
  FamilyIndex family = 0;
  Eigen::Index offset = 0;
  Eigen::Index size = 0;
  float weight = 0;

  template <typename AnyMatrix>
  auto Of(AnyMatrix&& rows) const {
    return rows.middleCols(offset, size);
  }
};

// Two pictures' similarity is the sum over the blocks of weight * (a . b). The weights sum to 1.
using Blocks = std::vector<FamilyBlock>;

void NormaliseWeights(Blocks& blocks);

// The blocks side by side, each scaled so that a dot product is the similarity.
Matrix Weighted(const MatrixView& rows, const Blocks& blocks);

}  // namespace akin
