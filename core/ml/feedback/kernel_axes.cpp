#include "core/ml/feedback/kernel_axes.h"

#include <cmath>
#include <utility>

#include "core/base/parallel.h"

namespace akin {
namespace {

using Eigen::Index;

constexpr float kRidge = 0.1F;
constexpr float kModerateSimilarity = 0.3F;
constexpr float kSamePicture = 0.98F;

float Gamma(Index axis) { return axis == 0 ? 1.25F : 1.5F; }

Matrix Kernel(Matrix similarities, Index axis) {
  similarities.array() = Gamma(axis) * (similarities.array() - 1);
  Exponentiate(Values(similarities));
  return similarities;
}

}  // namespace

KernelAxes::KernelAxes(Matrix marks, Index relevant, Index first_guess, Blocks blocks,
                       bool each_block)
    : marks_(std::move(marks)),
      first_guess_(first_guess),
      blocks_(std::move(blocks)),
      alphas_(each_block ? blocks_.size() + 1 : 1, marks_.rows()),
      held_out_(marks_.rows(), alphas_.rows()) {
  Vector targets = Vector::Zero(marks_.rows());
  targets.head(relevant).setOnes();
  ParallelFor(Count(), [&](Index axis) {
    const Matrix rows = axis == 0 ? Weighted(marks_, blocks_) : blocks_[axis - 1].Of(marks_);
    Matrix kernel = Kernel(Gram(rows), axis);
    kernel.diagonal().array() += kRidge;
    const Matrix inverse = InvertPositiveDefinite(std::move(kernel));
    const Vector alphas = inverse * targets;
    alphas_.row(axis) = alphas;
    held_out_.col(axis) = targets - alphas.cwiseQuotient(inverse.diagonal());
  });
}

Matrix KernelAxes::Values(const MatrixView& rows) const {
  Matrix values(rows.rows(), Count());
  const auto set_axis = [&](Index axis, Matrix similarities) {
    values.col(axis) =
        DotProducts(alphas_.row(axis), Kernel(std::move(similarities), axis)).transpose();
  };
  Matrix whole = Matrix::Zero(rows.rows(), marks_.rows());
  for (Index b = 0; b < std::ssize(blocks_); ++b) {
    Matrix similarities = DotProducts(blocks_[b].Of(rows), blocks_[b].Of(marks_));
    whole += blocks_[b].weight * similarities;
    if (Count() > 1) set_axis(1 + b, std::move(similarities));
  }
  set_axis(0, whole);
  const Index guesses = marks_.rows() - first_guess_;
  for (Index i = 0; i < rows.rows() && guesses > 0; ++i) {
    if (Index mark = 0; whole.row(i).tail(guesses).maxCoeff(&mark) > kSamePicture) {
      values.row(i) = held_out_.row(first_guess_ + mark);
    }
  }
  return values;
}

RowVector KernelAxes::Gradient(const RowVector& coefficients) const {
  const auto pull = [&](Index axis) -> RowVector {
    const float slope = Gamma(axis) * std::exp(Gamma(axis) * (kModerateSimilarity - 1));
    return coefficients[axis] * slope * alphas_.row(axis);
  };
  RowVector gradient = RowVector::Zero(marks_.cols());
  for (Index b = 0; b < std::ssize(blocks_); ++b) {
    RowVector pulls = blocks_[b].weight * pull(0);
    if (Count() > 1) pulls += pull(1 + b);
    blocks_[b].Of(gradient) = Multiply(pulls, blocks_[b].Of(marks_));
  }
  return gradient;
}

}  // namespace akin
