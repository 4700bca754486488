#pragma once

#include <span>
#include <vector>

#include "core/base/matrix.h"

// How well one feature family suits some classes (Guldogan and Gabbouj, section 2). `rows` holds
// the family's vector for each picture, and `classes` each row's class, from 0.
namespace akin {

// The rows of each class that has any.
std::vector<Matrix> SplitByClass(const MatrixView& rows, std::span<const int> classes);

// Scaled so that the columns' variances sum to 1, which makes families comparable.
Matrix WithUnitVariance(const MatrixView& rows);

Matrix SquaredDistances(const MatrixView& a, const MatrixView& b);

// MI between the whole vector and the class in nats, by Ross's nearest-neighbour estimator.
// Higher is better.
double MutualInformation(const MatrixView& rows, std::span<const int> classes);

// ICR (Eq. 8-11), summed over the classes: how far a class's first principal component lies from
// its mean, over the mean distance between its members. Lower is better.
double InnerClusterRelation(const MatrixView& rows, std::span<const int> classes);

// PPMC (Eq. 6-7): the sum of |Pearson's r| over all pairs of class means. Lower is better.
double ClassCorrelation(const MatrixView& rows, std::span<const int> classes);

// The mean and the standard deviation of the distances between all pairs of rows.
struct PairDistances {
  double mean = 0;
  double deviation = 0;
};
PairDistances MeasurePairDistances(const MatrixView& rows);

}  // namespace akin
