#include "core/ml/feedback/kernel_ridge.h"

#include <algorithm>
#include <cmath>
#include <vector>

namespace akin {
namespace {

using Eigen::Index;

Matrix WeakNegatives(const Matrix& relevant, const Matrix& background, Index count) {
  if (background.rows() == 0) return background;
  const RowVector likeness = DotProducts(relevant.colwise().sum(), background);
  RowVector sorted = likeness;
  std::ranges::sort(sorted);
  std::vector<Index> chosen;
  for (Index i = 0; i < likeness.size() && std::ssize(chosen) < count; ++i) {
    if (likeness[i] < sorted[sorted.size() * 9 / 10]) chosen.push_back(i);
  }
  return background(std::span(chosen), Eigen::all);
}

}  // namespace

KernelRidge::KernelRidge(const Matrix& relevant, const Matrix& irrelevant, const Matrix& background,
                         const KernelOptions& options)
    : options_(options), marked_(relevant.rows() + irrelevant.rows()) {
  const Matrix weak = WeakNegatives(relevant, background, marked_ > 1 ? options.weak_negatives : 0);
  marks_.resize(marked_ + weak.rows(), relevant.cols());
  marks_ << relevant, irrelevant, weak;
  squared_lengths_ = marks_.rowwise().squaredNorm();
  Vector targets = Vector::Zero(marks_.rows());
  targets.head(relevant.rows()).setOnes();

  Matrix squared_distances;
  Matrix kernel = Kernel(marks_, squared_distances);
  kernel.diagonal().array() += options.ridge;
  const Matrix inverse = InvertPositiveDefinite(std::move(kernel));
  alphas_ = inverse * targets;
  held_out_ = targets - alphas_.cwiseQuotient(inverse.diagonal());
}

Matrix KernelRidge::Kernel(const MatrixView& rows, Matrix& squared_distances) const {
  const Matrix products = DotProducts(rows, marks_);
  squared_distances = (-2 * products).rowwise() + squared_lengths_;
  squared_distances.colwise() += Vector(rows.rowwise().squaredNorm());
  Matrix kernel = -options_.gamma / 2 * squared_distances;
  Exponentiate(akin::Values(kernel));
  return kernel + options_.linear * products;
}

Vector KernelRidge::Values(const MatrixView& rows) const {
  constexpr float kSamePicture = 1e-3F;
  Matrix squared_distances;
  Vector values = Kernel(rows, squared_distances) * alphas_;
  const Index weak = marks_.rows() - marked_;
  for (Index i = 0; i < rows.rows() && weak > 0; ++i) {
    if (Index nearest = 0; squared_distances.row(i).tail(weak).minCoeff(&nearest) < kSamePicture) {
      values[i] = held_out_[marked_ + nearest];
    }
  }
  return values;
}

RowVector KernelRidge::Gradient() const {
  constexpr float kModerateSquaredDistance = 1.4F;
  const float slope = options_.gamma * std::exp(-options_.gamma * kModerateSquaredDistance / 2);
  return (slope + options_.linear) * alphas_.transpose() * marks_;
}

Blocks Reweighed(Blocks blocks, const Matrix& relevant, const Matrix& irrelevant,
                 const Matrix& background) {
  constexpr float kRate = 0.6F;
  constexpr float kPriorMarks = 5;  // So many marks count as much as what was assumed without any.
  if (relevant.rows() < 2 || background.rows() == 0) return blocks;
  const auto count = static_cast<float>(relevant.rows());
  const RowVector sum = relevant.colwise().sum();
  const RowVector rest = irrelevant.colwise().sum() / (kPriorMarks + irrelevant.rows());
  Vector gaps(blocks.size());
  for (Index b = 0; b < gaps.size(); ++b) {
    const FamilyBlock& block = blocks[b];
    const float within =
        (block.Of(sum).squaredNorm() - block.Of(relevant).squaredNorm()) / (count * (count - 1));
    const float between = block.Of(sum).dot(block.Of(rest)) / count;
    const Matrix chance = DotProducts(block.Of(relevant), block.Of(background));
    gaps[b] = (within - between) / std::sqrt(chance.array().square().mean() + 1e-4F);
  }
  const float rate = kRate * count / (count + kPriorMarks) / (Deviation(gaps) + 1e-3F);
  for (Index b = 0; b < gaps.size(); ++b) {
    blocks[b].weight *= std::exp(rate * (gaps[b] - gaps.mean()));
  }
  NormaliseWeights(blocks);
  return blocks;
}

}  // namespace akin
