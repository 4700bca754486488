#include "core/ml/feedback/instance_ridge.h"

#include <cmath>
#include <utility>

namespace akin {
namespace {

using Eigen::Index;

// values <- exp(sharpness * (values - their largest)), which is returned.
float ExponentiateBelowLargest(Vector& values, float sharpness) {
  const float largest = values.maxCoeff();
  values = sharpness * (values.array() - largest);
  Exponentiate({values.data(), static_cast<std::size_t>(values.size())});
  return largest;
}

RowVector AttendedMean(const Matrix& instances, const RowVector& direction, float attention) {
  Vector shares = instances * direction.transpose();
  ExponentiateBelowLargest(shares, attention);
  return shares.transpose() * instances / shares.sum();
}

}  // namespace

float SoftMaximum(Vector values, float sharpness) {
  const float largest = ExponentiateBelowLargest(values, sharpness);
  return largest + std::log(values.sum()) / sharpness;
}

InstanceRidge::InstanceRidge(std::span<const Bag> bags, const Matrix& prior, RowVector start,
                             const InstanceOptions& options)
    : direction(std::move(start)), held_out(bags.size()) {
  if (bags.empty()) return;
  const Index count = std::ssize(bags);
  const Vector targets = Vector::NullaryExpr(count, [&](Index i) { return bags[i].relevant; });
  Matrix means(count, prior.cols());
  const bool several_relevant = targets.sum() > 1;
  Matrix by_others = direction.replicate(count, 1);  // For each bag.
  for (int iteration = 0; iteration < options.iterations; ++iteration) {
    for (Index i = 0; i < count; ++i) {
      const RowVector sought = several_relevant ? RowVector(by_others.row(i)) : direction;
      means.row(i) = AttendedMean(bags[i].instances, sought, options.attention);
    }
    const Matrix shrunk = Multiply(means, prior);
    Matrix kernel = DotProducts(shrunk, means);
    for (Index i = 0; i < count; ++i) kernel(i, i) += 1 / bags[i].weight;
    const Matrix inverse = InvertPositiveDefinite(std::move(kernel));
    const Vector alphas = inverse * targets;
    direction = (alphas.transpose() * shrunk).normalized();
    if (!several_relevant && iteration + 1 < options.iterations) continue;

    // Leaving out bag i takes alpha_i / inverse_ii times row i of the inverse from the alphas.
    Matrix others = -(alphas.cwiseQuotient(inverse.diagonal()).asDiagonal() * inverse);
    others.rowwise() += alphas.transpose();
    others.diagonal().setZero();
    by_others = Multiply(others, shrunk);
    NormaliseRows(by_others);
  }
  for (Index i = 0; i < count; ++i) {
    held_out[i] = SoftMaximum(bags[i].instances * by_others.row(i).transpose(), options.sharpness);
  }
}

// c grows with the width, so that c T has the same size on average.
Matrix InstancePrior(const Matrix& instances, std::span<const Index> sizes) {
  constexpr float kBetweenBags = 0.8F;
  constexpr float kRidge = 2;
  Matrix means(std::ssize(sizes), instances.cols());
  for (Index bag = 0, first = 0; bag < means.rows(); first += sizes[bag++]) {
    means.row(bag) = instances.middleRows(first, sizes[bag]).colwise().sum() /
                     std::sqrt(std::max<float>(sizes[bag], 1));
  }
  Matrix moments =
      TransposedTimes(instances, instances) - kBetweenBags * TransposedTimes(means, means);
  moments *= instances.cols() / std::max<float>(instances.rows(), 1);
  moments.diagonal().array() += kRidge;
  return InvertPositiveDefinite(std::move(moments));
}

}  // namespace akin
