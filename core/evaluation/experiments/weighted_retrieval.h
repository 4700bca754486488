#pragma once

#include <span>

#include "core/base/job.h"
#include "core/ml/selection/vote.h"

namespace akin {

struct RetrievalOptions {
  Eigen::Index queries = 500;  // Evenly spaced over the pictures.
  Eigen::Index results = 36;
};

// Guldogan and Gabbouj's measure: the mean share of a query's class among the other pictures that
// are nearest by sum_f w_f |a_f - b_f|^2. One figure for each row of `weightings`.
RowVector MeasureWeightings(std::span<const FamilyRows> families, std::span<const int> classes,
                            const MatrixView& weightings, const RetrievalOptions& options,
                            const Job& job = {});

}  // namespace akin
