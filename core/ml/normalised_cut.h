#pragma once

#include <vector>

#include "core/base/matrix.h"

namespace akin {

// Recursive normalised cuts (Shi and Malik, 2000). A set is split along its second eigenvector, at
// the place where cut(A, B) / volume(A) + cut(A, B) / volume(B) is least, for as long as that is
// below `most_cost`. `affinity` is symmetric and positive. Returns the members of each part.
std::vector<std::vector<Eigen::Index>> NormalisedCuts(const Matrix& affinity, float most_cost);

}  // namespace akin
