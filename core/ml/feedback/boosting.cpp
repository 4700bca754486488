#include "core/ml/feedback/boosting.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "core/ml/feedback/feature_matching.h"

namespace akin {
namespace {

using Eigen::Index;

// The weights scaled to sum to 1 in each set, with the set's sign.
Vector SignedShares(const Vector& weights, const Vector& labels) {
  const float relevant = weights.dot(labels.cwiseMax(0));
  const float irrelevant = weights.dot((-labels).cwiseMax(0));
  return (labels.array() > 0).select(weights / relevant, weights / -irrelevant);
}

// Figure 2's candidates: N original axes and one combined axis. Each step replaces the worst.
class AxisPool {
 public:
  AxisPool(const MarkedValues& marks, const BoostingOptions& options)
      : labels_(marks.labels),
        options_(options),
        originals_(marks.values.cols()),
        values_(Matrix::Zero(marks.values.rows(), originals_ + 1)),
        deviations_(RowVector::Zero(originals_ + 1)),
        combinations_(originals_ + 1),
        selected_(originals_ + 1) {
    values_.leftCols(originals_) = marks.values;
    deviations_ =
        (values_.rowwise() - values_.colwise().mean()).array().square().colwise().mean().sqrt();
    matches_ = BestMatches(values_, labels_);
  }

  // Measures every axis under these weights, and puts a new combined axis in place of the worst.
  void Update(const Vector& weights) {
    const Vector shares = SignedShares(weights, labels_);
    gaps_ = Multiply(shares.transpose(), values_);
    similarities_ = Multiply(weights.transpose(), matches_);
    for (Index axis = 0; axis <= originals_; ++axis) {
      if (std::abs(gaps_[axis]) <= 1e-5F * deviations_[axis] || deviations_[axis] < 1e-6F) {
        similarities_[axis] = kUseless;
      }
    }
    if (!options_.combine || similarities_.minCoeff() == kUseless) return;
    Index worst = 0;
    similarities_.maxCoeff(&worst);
    similarities_[worst] = kUseless;
    Combine(worst, weights, shares);
  }

  std::optional<Index> SelectBest() {
    std::optional<Index> best;
    for (Index axis = 0; axis <= originals_; ++axis) {
      if (selected_[axis] || similarities_[axis] == kUseless) continue;
      if (!best || similarities_[axis] < similarities_[*best] - 1e-6F) best = axis;
    }
    if (best) UseUp(*best);
    return best;
  }

  bool IsCombined(Index axis) const { return combinations_[axis].size() > 0; }

  // Both of these are turned towards the relevant side.
  RowVector Coefficients(Index axis) const {
    return Side(axis) *
           (IsCombined(axis) ? combinations_[axis] : RowVector(RowVector::Unit(originals_, axis)));
  }
  Vector MarksOn(Index axis) const { return Side(axis) * values_.col(axis); }

 private:
  static constexpr float kUseless = std::numeric_limits<float>::infinity();

  float Side(Index axis) const { return gaps_[axis] < 0 ? -1 : 1; }

  void UseUp(Index chosen) {
    selected_[chosen] = true;
    if (options_.parts == 0) return;
    const RowVector used = Coefficients(chosen).cwiseAbs();
    for (Index axis = 0; axis <= originals_; ++axis) {
      const bool overlaps = IsCombined(axis) ? used.dot(combinations_[axis].cwiseAbs()) > 0
                                             : axis < originals_ && used[axis] > 0;
      if (overlaps) selected_[axis] = true;
    }
  }

  // The similarities of the axes that Eq. 2 sums; the others' are kUseless.
  RowVector SimilaritiesOfParts() const {
    if (options_.parts == 0) return similarities_;
    std::vector<Index> unused;
    for (Index axis = 0; axis < originals_; ++axis) {
      if (!selected_[axis] && !IsCombined(axis)) unused.push_back(axis);
    }
    const Index count = std::min<Index>(options_.parts, std::ssize(unused));
    std::ranges::partial_sort(unused, unused.begin() + count, {},
                              [&](Index axis) { return similarities_[axis]; });
    RowVector parts = RowVector::Constant(similarities_.size(), kUseless);
    for (Index i = 0; i < count; ++i) parts[unused[i]] = similarities_[unused[i]];
    return parts;
  }

  void Combine(Index slot, const Vector& weights, const Vector& shares) {
    const RowVector parts = SimilaritiesOfParts();
    if (parts.minCoeff() == kUseless) return;
    // Unless the axes are turned to one side first, Eq. 2's positive weights cancel.
    RowVector mix = CombineAxes(parts).cwiseProduct(gaps_.cwiseSign());
    Vector values = DotProducts(mix, values_).transpose();
    // It competes with its parts, so it is given their scale.
    const float deviation = mix.cwiseAbs().dot(deviations_) / mix.cwiseAbs().sum();
    const float scale = deviation / Deviation(values);
    if (!std::isfinite(scale)) return;
    mix *= scale;
    values *= scale;

    RowVector coefficients = RowVector::Zero(originals_);
    for (Index axis = 0; axis <= originals_; ++axis) {
      if (IsCombined(axis)) {
        coefficients += mix[axis] * combinations_[axis];
      } else if (axis < originals_) {
        coefficients[axis] += mix[axis];
      }
    }
    combinations_[slot] = coefficients;
    values_.col(slot) = values;
    deviations_[slot] = deviation;
    selected_[slot] = false;
    gaps_[slot] = shares.dot(values);
    matches_.col(slot) = BestMatches(values_.col(slot), labels_);
    similarities_[slot] = weights.dot(matches_.col(slot));
  }

  const Vector& labels_;
  const BoostingOptions& options_;
  Index originals_;
  Matrix values_;  // Marks by axes, like the matches.
  Matrix matches_;
  RowVector deviations_;
  RowVector gaps_;  // The relevant marks' weighted mean less the irrelevant marks'.
  RowVector similarities_;
  std::vector<RowVector> combinations_;  // Empty for an original axis.
  std::vector<bool> selected_;
};

}  // namespace

RowVector CombineAxes(const RowVector& similarities) {
  RowVector coefficients = similarities.minCoeff() - similarities.array();
  Exponentiate({coefficients.data(), static_cast<std::size_t>(coefficients.size())});
  return (coefficients.array() > 1e-9F).select(coefficients, 0).normalized();
}

Ensemble Boost(const MarkedValues& marks, const BoostingOptions& options) {
  Ensemble ensemble;
  if (!(marks.labels.array() > 0).any() || !(marks.labels.array() < 0).any()) return ensemble;
  Vector weights = SignedShares(marks.weights, marks.labels).cwiseAbs() / 2;
  AxisPool pool(marks, options);
  float total_weight = 0;
  for (int step = 0; step < options.steps; ++step) {
    pool.Update(weights);
    const std::optional<Index> axis = pool.SelectBest();
    if (!axis) break;
    const RowVector coefficients = pool.Coefficients(*axis);
    const Vector values = pool.MarksOn(*axis) / coefficients.norm();
    const FknnCurve curve(values, marks.labels, weights);
    const Vector scores = values.unaryExpr(curve);
    ensemble.steps.push_back({.coefficients = coefficients.normalized(),
                              .original = pool.IsCombined(*axis) ? std::nullopt : axis,
                              .curve = curve,
                              .weight = Deviation(scores) + 1e-12F});
    total_weight += ensemble.steps.back().weight;
    weights.array() *= (-marks.labels.array() * scores.array()).exp();
    weights = (weights / weights.sum()).cwiseMax(1e-12F);
  }
  for (BoostingStep& step : ensemble.steps) step.weight /= total_weight;
  return ensemble;
}

Vector Ensemble::Score(const MatrixView& rows) const {
  Matrix combined(steps.size(), rows.cols());
  Index count = 0;
  for (const BoostingStep& step : steps) {
    if (step.IsCombined()) combined.row(count++) = step.coefficients;
  }
  const Matrix projected = DotProducts(combined.topRows(count), rows);
  Vector scores = Vector::Zero(rows.rows());
  Index next = 0;
  for (const BoostingStep& step : steps) {
    if (step.original) {
      scores +=
          (step.coefficients[*step.original] * rows.col(*step.original)).unaryExpr(step.curve);
    } else {
      scores += projected.row(next++).transpose().unaryExpr(step.curve);
    }
  }
  return scores;
}

}  // namespace akin
