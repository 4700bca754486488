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

  // `labels` are 1 for relevant and -1 for irrelevant.
  FknnCurve(const Vector& values, const Vector& labels, const Vector& weights);

  // For a standardised axis, from -4 to 4. Each mark votes twice, with a weight that falls as
  // (1 + (d / 1.2)^2)^-4: as the relevant marks `observed`, and as those `expected` by the score so
  // far. The curve is the log of the ratio of the two shares, and is 0 at the relevant marks.
  static FknnCurve OfOdds(const Vector& values, const Vector& observed, const Vector& expected,
                          float rate);

  float operator()(float value) const {
    const float position = std::min(std::max((value - low_) * scale_, 0.0F), float{kIntervals});
    const int knot = static_cast<int>(position);
    return scores_[knot] +
           (position - static_cast<float>(knot)) * (scores_[knot + 1] - scores_[knot]);
  }

 private:
  FknnCurve(float low, float scale) : low_(low), scale_(scale) {}
  void MakeRising();

  float low_ = 0;
  float scale_ = 0;
  std::array<float, kIntervals + 2> scores_{};  // The last knot comes twice.
};

}  // namespace akin
