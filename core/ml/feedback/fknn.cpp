#include "core/ml/feedback/fknn.h"

#include <cmath>
#include <numeric>

namespace akin {

FknnCurve::FknnCurve(const Vector& values, const Vector& labels, const Vector& weights)
    : low_(values.minCoeff()) {
  const float range = values.maxCoeff() - low_;
  if (range <= 1e-12F) return;
  scale_ = kIntervals / range;
  const Eigen::ArrayXf positions = (values.array() - low_) / range;
  const Eigen::ArrayXf relevant = labels.array().max(0);
  Eigen::ArrayXf votes;
  for (int knot = 0; knot <= kIntervals; ++knot) {
    const float position = static_cast<float>(knot) / kIntervals;
    votes = weights.array() / ((positions - position).square() + kBandwidth * kBandwidth);
    const float p = (votes * relevant).sum() / votes.sum();
    scores_[knot] = std::log((p + kSmoothing) / (1 - p + kSmoothing)) / 2;
  }
  MakeRising();
}

FknnCurve FknnCurve::OfOdds(const Vector& values, const Vector& observed, const Vector& expected,
                            float rate) {
  constexpr float kReach = 4;
  constexpr float kWidth = 1.2F;
  constexpr float kLeastRatio = 1e-3F;
  FknnCurve curve(-kReach, kIntervals / (2 * kReach));
  for (int knot = 0; knot <= kIntervals; ++knot) {
    const float position = static_cast<float>(knot) / curve.scale_ - kReach;
    const Vector votes =
        (1 + ((values.array() - position) / kWidth).square()).inverse().square().square();
    const float ratio =
        votes.dot(observed) / observed.sum() / (votes.dot(expected) / expected.sum() + 1e-20F);
    curve.scores_[knot] = rate * std::log(ratio + kLeastRatio);
  }
  curve.MakeRising();
  const float at_relevant = values.unaryExpr(curve).dot(observed) / observed.sum();
  for (float& score : curve.scores_) score -= at_relevant;
  return curve;
}

// Midway between the nearest rising curves above and below.
void FknnCurve::MakeRising() {
  scores_.back() = scores_[kIntervals];
  auto above = scores_;
  auto below = scores_;
  std::partial_sum(above.begin(), above.end(), above.begin(), std::ranges::max);
  std::partial_sum(below.rbegin(), below.rend(), below.rbegin(), std::ranges::min);
  std::ranges::transform(above, below, scores_.begin(),
                         [](float a, float b) { return (a + b) / 2; });
}

}  // namespace akin
