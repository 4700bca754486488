#include "core/ml/feedback/akin_method.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/ml/feedback/published_method.h"

namespace akin {
namespace {

using Eigen::Index;

constexpr Index kFewestForBoosting = 3;
constexpr float kBoostedShare = 0.3F;
constexpr float kReweighingRate = 0.6F;
constexpr float kPriorMarks = 5;  // So many marks count as much as what was assumed without any.

// A family gains weight as far as it finds the relevant marks more like each other than like the
// irrelevant ones, in deviations of its similarity to the background.
Blocks Reweighed(Blocks blocks, const Matrix& relevant, const Matrix& irrelevant,
                 const Matrix& background) {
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
  const float rate = kReweighingRate * count / (count + kPriorMarks) / (Deviation(gaps) + 1e-3F);
  for (Index b = 0; b < gaps.size(); ++b) {
    blocks[b].weight *= std::exp(rate * (gaps[b] - gaps.mean()));
  }
  NormaliseWeights(blocks);
  return blocks;
}

// The first of the background, but for the tenth that is most like the relevant marks.
Matrix WeakNegatives(const Matrix& relevant, const Matrix& background, const Blocks& blocks) {
  if (background.rows() == 0) return background;
  const RowVector likeness =
      DotProducts(Weighted(relevant.colwise().sum(), blocks), Weighted(background, blocks));
  RowVector sorted = likeness;
  std::ranges::sort(sorted);
  std::vector<Index> chosen;
  for (Index i = 0; i < likeness.size() && std::ssize(chosen) < kWeakNegatives; ++i) {
    if (likeness[i] < sorted[sorted.size() * 9 / 10]) chosen.push_back(i);
  }
  return background(std::span(chosen), Eigen::all);
}

KernelAxes FitAxes(const Matrix& relevant, const Matrix& irrelevant, const Matrix& background,
                   const Blocks& blocks, bool boost) {
  const Index marked = relevant.rows() + irrelevant.rows();
  const Matrix weak =
      marked > 1 ? WeakNegatives(relevant, background, blocks) : Matrix(0, relevant.cols());
  Matrix marks(marked + weak.rows(), relevant.cols());
  marks << relevant, irrelevant, weak;
  const bool each_block =
      boost && relevant.rows() >= kFewestForBoosting && marks.rows() > relevant.rows();
  return {std::move(marks), relevant.rows(), marked, blocks, each_block};
}

}  // namespace

AkinMethod::AkinMethod(const Matrix& relevant, const Matrix& irrelevant, const Matrix& background,
                       const Blocks& blocks, const AkinOptions& options)
    : blocks_(options.reweigh ? Reweighed(blocks, relevant, irrelevant, background) : blocks),
      axes_(FitAxes(relevant, irrelevant, background, blocks_, options.boost)) {
  // A row of zeros is the collection's mean, and stands in where there is no background.
  const Matrix typical =
      axes_.Values(background.rows() > 0 ? background : Matrix::Zero(1, relevant.cols()));
  Matrix seen(relevant.rows() + irrelevant.rows() + typical.rows(), axes_.Count());
  seen << axes_.HeldOut().topRows(relevant.rows() + irrelevant.rows()), typical;
  const Matrix& spread = typical.rows() > 8 ? typical : seen;
  means_ = spread.colwise().mean();
  scales_ = ((spread.rowwise() - means_).array().square().colwise().mean() + 1e-6F).rsqrt();

  RowVector slopes = RowVector::Unit(axes_.Count(), 0);
  if (axes_.Count() > 1) slopes += BoostAxes(relevant.rows(), irrelevant.rows(), seen, options);
  direction_ = axes_.Gradient(slopes.cwiseProduct(scales_));
  Vector chance = Blend(typical);
  std::ranges::sort(chance);
  zero_ = chance[chance.size() / 2];  // The median, as the background may hold matches.
  unit_ = std::max(Blend(axes_.Values(relevant)).mean() - zero_, 1.0F);
  held_out_relevant_ = (Blend(seen.topRows(relevant.rows())).array() - zero_) / unit_;
}

RowVector AkinMethod::BoostAxes(Index relevant, Index irrelevant, const Matrix& seen,
                                const AkinOptions& options) {
  // Light families start with a small handicap.
  const float heaviest = std::ranges::max(blocks_, {}, &FamilyBlock::weight).weight;
  for (Index b = 0; b < std::ssize(blocks_); ++b) {
    scales_[1 + b] *= std::pow(blocks_[b].weight / heaviest, 0.1F);
  }
  const Index count = axes_.HeldOut().rows();
  MarkedValues marks{Standardise(axes_.HeldOut()), -Vector::Ones(count), Vector::Ones(count)};
  marks.labels.head(relevant).setOnes();
  // The weak negatives together weigh as much as the marked ones.
  marks.weights.tail(count - relevant - irrelevant) *=
      std::max<float>(irrelevant, 1) / kWeakNegatives;
  ensemble_ = Boost(marks, {.steps = 10,
                            .rate = 0.5F,
                            .combine = options.combine,
                            .similarity = SetSimilarity::kGapOfMeans,
                            .sharpness = 2});

  const Matrix standard = Standardise(seen);
  const float spread = Deviation(standard.col(0)) * kBoostedShare / (1 - kBoostedShare);
  boosted_weight_ = spread / (Deviation(ensemble_.Score(standard)) + 1e-6F);
  RowVector slopes = RowVector::Zero(axes_.Count());
  for (const BoostingStep& step : Steps()) {
    const float deviation = Deviation(standard * step.coefficients.transpose()) + 1e-6F;
    slopes += spread * step.weight / deviation * step.coefficients;
  }
  return slopes;
}

Matrix AkinMethod::Standardise(const MatrixView& axis_values) const {
  return (axis_values.rowwise() - means_) * scales_.asDiagonal();
}

Vector AkinMethod::Blend(const MatrixView& axis_values) const {
  const Matrix standard = Standardise(axis_values);
  return standard.col(0) + boosted_weight_ * ensemble_.Score(standard);
}

Vector AkinMethod::Score(const MatrixView& rows) const {
  return (Blend(axes_.Values(rows)).array() - zero_) / unit_;
}

}  // namespace akin
