#include "core/feedback/akin_method.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "core/feedback/published_method.h"

namespace akin {
namespace {

using Eigen::Index;

constexpr Index kFewestForBoosting = 3;

// A family gains weight as far as it finds the relevant marks more like each other than like the
// rest, in deviations of its similarity to the background.
void Reweigh(const Matrix& relevant, const Matrix& irrelevant, const Matrix& background,
             Blocks& blocks) {
  const float kPrior = float(5);  // In marks.
  const auto count = static_cast<float>(relevant.rows());
  const RowVector sum = relevant.colwise().sum();
  const RowVector rest = irrelevant.colwise().sum() / (kPrior + irrelevant.rows());
  Vector gaps(blocks.size());
  for (Index b = 0; b < gaps.size(); ++b) {
    const FamilyBlock& block = blocks[b];
    const float within =
        (block.Of(sum).squaredNorm() - block.Of(relevant).squaredNorm()) / (count * (count - 1));
    const float between = block.Of(sum).dot(block.Of(rest)) / count;
    const Matrix chance = DotProducts(block.Of(relevant), block.Of(background));
    gaps[b] = (within - between) / std::sqrt(chance.array().square().mean() + 1e-4F);
  }
  const float rate = float(0.6) * count / (count + kPrior) / (Deviation(gaps) + 1e-3F);
  for (Index b = 0; b < gaps.size(); ++b)
    blocks[b].weight *= std::exp(rate * (gaps[b] - gaps.mean()));
  NormaliseWeights(blocks);
}

// The first of the background, but for the tenth that is most like the relevant marks.
std::vector<Index> WeakNegatives(const Matrix& relevant, const Matrix& background,
                                 const Blocks& blocks) {
  if (background.rows() == 0) return {};
  const RowVector likeness =
      DotProducts(Weighted(relevant.colwise().sum(), blocks), Weighted(background, blocks));
  RowVector sorted = likeness;
  std::ranges::sort(sorted);
  const float limit = sorted[static_cast<Index>(sorted.size() * float(0.9))];
  std::vector<Index> chosen;
  for (Index i = 0; i < likeness.size() && std::ssize(chosen) < kWeakNegatives; ++i) {
    if (likeness[i] < limit) chosen.push_back(i);
  }
  return chosen;
}

}  // namespace

AkinMethod::AkinMethod(const Matrix& relevant, const Matrix& irrelevant, const Matrix& background,
                       Blocks blocks, const AkinOptions& options)
    : blocks_(std::move(blocks)), marked_(relevant.rows() + irrelevant.rows()) {
  const Index positives = relevant.rows();
  if (options.reweigh && positives > 1 && background.rows() > 0) {
    Reweigh(relevant, irrelevant, background, blocks_);
  }
  const std::vector<Index> weak =
      marked_ > 1 ? WeakNegatives(relevant, background, blocks_) : std::vector<Index>();
  const Index count = marked_ + std::ssize(weak);
  Matrix marks(count, relevant.cols());
  marks.topRows(positives) = relevant;
  marks.middleRows(positives, irrelevant.rows()) = irrelevant;
  marks.bottomRows(weak.size()) = background(weak, Eigen::all);
  Vector targets = Vector::Zero(count);
  targets.head(positives).setOnes();
  Vector ridges = Vector::Constant(count, float(0.1));
  ridges.head(marked_).setConstant(float(0.05));
  const bool boosts = options.boost && positives >= kFewestForBoosting && count > positives;
  axes_.emplace(std::move(marks), targets, ridges, blocks_, boosts);

  // Axes are standardised over the held-out marks and the background.
  Matrix seen(marked_ + background.rows(), axes_->Count());
  seen.topRows(marked_) = axes_->HeldOut().topRows(marked_);
  seen.bottomRows(background.rows()) = axes_->Values(background, marked_);
  const MatrixView typical =
      background.rows() > 8 ? seen.bottomRows(background.rows()) : seen.topRows(seen.rows());
  means_ = typical.colwise().mean();
  scales_ = ((typical.rowwise() - means_).array().square().colwise().mean() + 1e-6F).rsqrt();
  RowVector coefficients = RowVector::Unit(axes_->Count(), 0);
  if (boosts) {
    const float heaviest = std::ranges::max(blocks_, {}, &FamilyBlock::weight).weight;
    for (Index b = 0; b < std::ssize(blocks_); ++b) {
      scales_[1 + b] *= float(1) * std::pow(blocks_[b].weight / heaviest, float(0.1));
    }
    Vector weights = Vector::Ones(count);
    weights.tail(weak.size())
        .setConstant(float(1) * std::max<float>(irrelevant.rows(), 1) / kWeakNegatives);
    ensemble_ = Boost({(axes_->HeldOut().rowwise() - means_) * scales_.asDiagonal(),
                       2 * targets.array() - 1, weights},
                      {.steps = static_cast<int>(float(10)),
                       .rate = float(0.5),
                       .combine = options.combine,
                       .repeat = float(0) > 0,
                       .similarity = SetSimilarity::kGapOfMeans,
                       .sharpness = float(2)});
    const Matrix standard = (seen.rowwise() - means_) * scales_.asDiagonal();
    const float mix = float(0.3);
    const float spread = Deviation(standard.col(0)) * mix / (1 - mix);
    boosted_weight_ = spread / (Deviation(ensemble_.Score(standard)) + 1e-6F);
    for (const BoostingStep& step : Steps()) {
      coefficients += spread * step.weight * step.coefficients /
                      (Deviation(standard * step.coefficients.transpose()) + 1e-6F);
    }
  }
  direction_ = axes_->Gradient(coefficients.cwiseProduct(scales_));
  const float zero = background.rows() > 0 ? Blend(seen.bottomRows(background.rows())).mean()
                                           : Blend(Matrix::Zero(1, seen.cols()))[0];
  unit_ = std::max(Blend(axes_->Values(relevant, marked_)).mean() - zero, 1.0F);
  zero_ = zero;
  held_out_relevant_ = (Blend(seen.topRows(positives)).array() - zero_) / unit_;
}

Vector AkinMethod::Blend(const MatrixView& axis_values) const {
  const Matrix standard = (axis_values.rowwise() - means_) * scales_.asDiagonal();
  return standard.col(0) + boosted_weight_ * ensemble_.Score(standard);
}

Vector AkinMethod::Score(const MatrixView& rows) const {
  return (Blend(axes_->Values(rows, marked_)).array() - zero_) / unit_;
}

}  // namespace akin
