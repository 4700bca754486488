#pragma once

#include <algorithm>
#include <cmath>

#include "core/base/matrix.h"

namespace akin {

// The fuzzy feature contrast model (FFCM) along one axis: minus what either value has alone. What
// the two share is given no weight.
inline float Contrast(float a, float b) { return -std::abs(a - b); }

// Each mark's greatest contrast with any mark of the other set, marks by axes; `labels` are 1 or -1
// and hold both. Unified feature matching (UFM) sums a column, weighted by mark, to the similarity
// of the two sets along that axis. The maxima do not depend on the weights, so boosting keeps them.
Matrix BestMatches(const MatrixView& values, const Vector& labels);

}  // namespace akin
