#pragma once

#include "core/base/matrix.h"

namespace akin {

// Manifold ranking (Zhou and others, 2003): how much of the sources' heat reaches each item over a
// graph of nearest neighbours, f = (1 - alpha D^-1/2 W D^-1/2)^-1 y. Items in the sources' own
// cluster gain over those that are only near. `sources` is y for the first items; it is 0 for the
// rest.
Vector Diffuse(const Matrix& similarities, const Vector& sources);

}  // namespace akin
