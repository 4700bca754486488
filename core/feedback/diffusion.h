#pragma once

#include "core/base/matrix.h"

namespace akin {

// Manifold ranking (Zhou and others, 2003): how much of the sources' heat reaches each item over a
// graph of nearest neighbours, f = (1 - alpha D^-1/2 W D^-1/2)^-1 y. Items in the sources' own
// cluster gain over those that are only near. The first `sources` items are the sources.
Vector Diffuse(const Matrix& similarities, Eigen::Index sources);

}  // namespace akin
