#pragma once

#include <vector>

#include "core/base/matrix.h"

namespace akin {

// A transformer's tokens, of which like ones can be merged to spare work (Bolya and others, 2023).
struct MergingTokens {
  explicit MergingTokens(Matrix input);

  // Replaces `count` pairs by their means: those that lose least, by Ward's measure
  // (1 - cosine) m n / (m + n) for sizes m and n. The first token, the class token, stays alone.
  void Merge(Eigen::Index count);
  // One row for each token of the input.
  Matrix Unmerged() const { return rows(owners, Eigen::all); }

  Matrix rows;
  Vector sizes;                      // How many tokens of the input each row stands for.
  std::vector<Eigen::Index> owners;  // The row of each of those.
};

}  // namespace akin
