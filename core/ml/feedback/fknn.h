#pragma once

#include <algorithm>
#include <array>

#include "core/base/matrix.h"

namespace akin {

// A fuzzy nearest-neighbour classifier along one axis, on which higher means more relevant.
// Every mark j votes with w_j / ((x - x_j)^2 + h^2), and p is the relevant marks' share of the
// votes. Real AdaBoost's score is f = ln((p + e) / (1 - p + e)) / 2. In one dimension that is a
// curve, which is tabulated over the marks' range and made to rise.
class FknnCurve {
 public:
  static constexpr int kIntervals = 16;
  static constexpr float kBandwidth = 0.3F;  // h, as a share of the marks' range.
  static constexpr float kSmoothing = 0.1F;  // e

  // `labels` are 1 for relevant and -1 for irrelevant. The scores are multiplied by `rate`.
  FknnCurve(const Vector& values, const Vector& labels, const Vector& weights, float rate);

  float operator()(float value) const {
    const float position = std::min(std::max((value - low_) * scale_, 0.0F), float{kIntervals});
    const int knot = static_cast<int>(position);
    return scores_[knot] +
           (position - static_cast<float>(knot)) * (scores_[knot + 1] - scores_[knot]);
  }

 private:
  float low_ = 0;
  float scale_ = 0;
  std::array<float, kIntervals + 2> scores_{};  // The last knot comes twice.
};

}  // namespace akin
