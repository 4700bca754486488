#include "core/ml/feedback/calibration.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace akin {

Calibration::Calibration(const ScoreSample& scores, const CalibrationOptions& options) {
  constexpr float kLeastTypical = 0.5F;
  constexpr float kUsualShare = 0.03F;  // Of the random pictures, which are expected to match.
  if (scores.best.size() == 0) return;
  Vector random = scores.random.size() > 0 ? scores.random : scores.best;
  std::ranges::sort(random);
  const float median = random[(random.size() - 1) / 2];
  float typical = scores.best[std::min(options.stand_in_rank, scores.best.size() / 5)];
  const float deviation = std::max(Deviation(random.cwiseMin(typical)), 0.05F);  // Without copies.
  const float lower_deviation = median - random[random.size() / 6];
  typical =
      std::max(typical, median + scores.model_share * options.least_stand_in * lower_deviation);

  const auto relevant = static_cast<float>(scores.relevant.size());
  const float marks = relevant + static_cast<float>(scores.irrelevant);
  const float marked = marks > 1 ? marks / (marks + options.half_marks) : 0;
  if (relevant > 1) {  // One alone cannot be held out.
    typical = (scores.relevant.sum() + options.stand_in_marks * typical) /
              (relevant + options.stand_in_marks);
  }
  const float per_deviation =
      options.relative / std::max((typical - median) / deviation, kLeastTypical) + options.absolute;
  slope = per_deviation / deviation + options.learned * marked;
  intercept = options.constant - per_deviation * median / deviation +
              marked * (options.marked + options.hit_rate * (relevant + 0.5F) / (marks + 1));

  const auto expected = [&](const Vector& values) {
    return values.unaryExpr([&](float score) { return Chance(score); }).sum();
  };
  const float first = 1 + expected(scores.best.head(std::min(options.counted, scores.best.size())));
  const float crowded = std::max(std::log(first / options.usual_matches_alone), 0.0F);
  const float unusual = std::abs(std::log(first / options.usual_matches));
  const float common = std::log(std::max(expected(random) / random.size() / kUsualShare, 1.0F));
  intercept +=
      marked * options.prevalence * std::lerp(-crowded, common - unusual, scores.model_share);
}

void Calibration::Follow(const Vector& scores, const Vector& log_odds) {
  const float mean = scores.head(log_odds.size()).mean();
  const Vector centred = scores.head(log_odds.size()).array() - mean;
  slope = std::max(slope, centred.dot(log_odds) / (centred.squaredNorm() + 1e-6F));
  intercept = log_odds.mean() - slope * mean;
}

float Calibration::Chance(float score) const {
  return 1 / (1 + std::exp(-slope * score - intercept));
}

std::size_t LikelyMatches(std::span<const float> chances, float known) {
  const float all = std::accumulate(chances.begin(), chances.end(), known);
  std::size_t count = 0;
  // One more result raises F1 = 2 found / (shown + all) if its chance is over half of that.
  for (float found = known; count < chances.size(); found += chances[count++]) {
    if (chances[count] * (known + static_cast<float>(count) + all) <= found) break;
  }
  return count;
}

}  // namespace akin
