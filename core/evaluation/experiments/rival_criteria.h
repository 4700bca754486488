#pragma once

#include <span>

#include "core/base/matrix.h"

// The criteria that Guldogan and Gabbouj compare theirs with. Arguments are as in
// core/selection/criteria.h.
namespace akin {

// Eq. 12-14, each summed over the classes. Lower is better.
struct Compactness {
  double scatter = 0;     // Sw1: squared distances from the class's mean.
  double extent = 0;      // Sw2: mean and deviation of the pairs' distances, and covering radius.
  double covariance = 0;  // Sw3: the trace of the class's covariance, times its probability.
};
Compactness MeasureCompactness(const MatrixView& rows, std::span<const int> classes);

// trace(Sw^-1 Sb), of the scatter within and between the classes. Higher is better.
double ClassSeparability(const MatrixView& rows, std::span<const int> classes);

// What MMD ranks by: each coordinate's mutual information with the class, from a histogram, summed.
// Higher is better.
double MarginalDiversity(const MatrixView& rows, std::span<const int> classes);

// PV (Eq. 18): with both lists ranked by falling score, the sum over the features of
// (N - one rank + 1) (N - the other rank + 1).
int PerformanceValue(const RowVector& scores, const RowVector& precisions);

// Spearman's, for at least two features. Ties keep their order.
double RankCorrelation(const RowVector& scores, const RowVector& precisions);

}  // namespace akin
