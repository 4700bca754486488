#pragma once

#include <span>

#include "core/base/matrix.h"

namespace akin {

// The places of one picture, of which some unknown one is meant if the picture is relevant.
struct Bag {
  Matrix instances;  // Of unit length; at least one.
  bool relevant = true;
  float weight = 1;
};

struct InstanceOptions {
  float attention = 12;  // How sharply a fit goes by the best instances of a bag.
  float sharpness = 40;  // Of the soft maximum that scores a bag.
  int iterations = 3;
};

// ln(sum exp(sharpness * value)) / sharpness: a little above the largest value.
float SoftMaximum(Vector values, float sharpness);

// Learning from multiple instances. Each bag gives the mean of its instances x, weighted by
// exp(attention w . x): the likely thing if it is relevant, the worst offender if not. Ridge
// regression of 1 and 0 on those means A then gives the next w, at unit length:
//   w = P A' (A P A' + 1 / weights)^-1 y
// A bag looks along the fit to the other bags, or it would only confirm its own last choice.
struct InstanceRidge {
  // `prior` is P, the covariance of w. With a `start` of zeros, all instances count alike at first.
  InstanceRidge(std::span<const Bag> bags, const Matrix& prior, RowVector start,
                const InstanceOptions& options);

  RowVector direction;  // w. Zeros if no bag is relevant.
  Vector held_out;      // Each bag's soft maximum under a fit to the others.
};

// P = (c (T - 0.8 B) + 2 I)^-1 for the second moments T of all instances and B of the bags' means.
// It shrinks most the directions in which the places of any picture differ. `sizes` parts the rows
// into bags.
Matrix InstancePrior(const Matrix& instances, std::span<const Eigen::Index> sizes);

}  // namespace akin
