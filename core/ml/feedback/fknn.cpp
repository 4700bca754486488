#include "core/ml/feedback/fknn.h"

#include <cmath>
#include <numeric>

namespace akin {

FknnCurve::FknnCurve(const Vector& values, const Vector& labels, const Vector& weights, float rate)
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
    scores_[knot] = rate * std::log((p + kSmoothing) / (1 - p + kSmoothing)) / 2;
  }
  scores_.back() = scores_[kIntervals];

  // Midway between the nearest rising curves above and below.
  auto above = scores_;
  auto below = scores_;
  std::partial_sum(above.begin(), above.end(), above.begin(), std::ranges::max);
  std::partial_sum(below.rbegin(), below.rend(), below.rbegin(), std::ranges::min);
  std::ranges::transform(above, below, scores_.begin(),
                         [](float a, float b) { return (a + b) / 2; });
}

}  // namespace akin
