#include "core/ml/feedback/logistic.h"

#include <algorithm>

namespace akin {

Eigen::ArrayXf Sigmoid(const Eigen::ArrayXf& logits) {
  Eigen::ArrayXf odds_against = -logits;
  Exponentiate({odds_against.data(), static_cast<std::size_t>(odds_against.size())});
  return (1 + odds_against).inverse();
}

Vector FitLogistic(const MatrixView& rows, const Vector& offsets, const Vector& targets,
                   const Vector& weights, const GaussianPrior& prior) {
  constexpr int kIterations = 8;
  const Vector precisions = prior.deviations.cwiseAbs2().cwiseInverse();
  Vector coefficients = prior.means;
  for (int iteration = 0; iteration < kIterations; ++iteration) {
    const Eigen::ArrayXf chances = Sigmoid(offsets + rows * coefficients);
    const Vector curvatures = weights.array() * chances * (1 - chances);
    Matrix hessian = TransposedTimes(rows, curvatures.asDiagonal() * rows);
    hessian.diagonal() += precisions;
    const Vector gradient = rows.transpose() * weights.cwiseProduct(targets - chances.matrix()) -
                            precisions.cwiseProduct(coefficients - prior.means);
    const Vector step = InvertPositiveDefinite(std::move(hessian)) * gradient;
    coefficients += step / std::max(1.0F, step.lpNorm<Eigen::Infinity>());  // Or it may overshoot.
  }
  return coefficients;
}

}  // namespace akin
