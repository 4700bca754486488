#pragma once

#include "core/base/matrix.h"

namespace akin {

// Gathers the unit rows that the unit `known` centres describe worst into `count` clusters: k-means
// by cosine from the farthest points, with the known centres fixed. Clusters by rows, 1 for a
// member. Each has at least the row that it began with.
Matrix ClusterLeftovers(const Matrix& rows, const Matrix& known, Eigen::Index count);

}  // namespace akin
