#pragma once

#include "core/base/matrix.h"

namespace akin {

// 1 / (1 + e^-x)
Eigen::ArrayXf Sigmoid(const Eigen::ArrayXf& logits);

// Independent Gaussian beliefs about coefficients.
struct GaussianPrior {
  Vector means;
  Vector deviations;
};

// The most probable b for P(target = 1) = Sigmoid(offset + row . b), by Newton's method.
Vector FitLogistic(const MatrixView& rows, const Vector& offsets, const Vector& targets,
                   const Vector& weights, const GaussianPrior& prior);

}  // namespace akin
