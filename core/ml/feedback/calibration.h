#pragma once

#include <span>

#include "core/base/matrix.h"

namespace akin {

// The log-odds that a result is relevant are a sum of these terms. Its score is F, which lies z
// deviations above the median of random pictures; m rises from 0 to 1 with the number of marks.
struct CalibrationOptions {
  float constant = -3.3F;
  float relative = 2.63F;  // Times z over that of a typical match.
  float absolute = 0.22F;  // Times z.
  float learned = 0.37F;   // Times m F.
  float hit_rate = 1.3F;   // Times m and the share of the marks that are relevant.
  float marked = -0.4F;    // Times m.
  float half_marks = 5;    // For which m is a half.
  // Times m and -ln((1 + n) / usual), for the n matches that the other terms expect among the
  // first, where that is negative: many high scores rather mean that the features tell little
  // apart. With a model, few count against a match too, and a thing that many random pictures show
  // for it.
  float prevalence = 0.9F;
  float usual_matches = 45;
  float usual_matches_alone = 33;
  Eigen::Index counted = 200;
  // A typical match is the mean of the relevant marks and of the result at this rank, which counts
  // as so many of them.
  Eigen::Index stand_in_rank = 4;
  float stand_in_marks = 3;
  // A small collection may hold no match at that rank. Where a model's matches stand out, a typical
  // one lies at least so many deviations of the lower half above the median.
  float least_stand_in = 13;
  float least_chance = 0.25F;  // If the best result has less, nothing is a likely match.
};

// Scores of one search. Those of marks are as if they were unmarked.
struct ScoreSample {
  Vector best;  // Best first.
  Vector random;
  Vector relevant;
  Eigen::Index irrelevant = 0;
  float model_share = 0;  // From 0 to 1: how far the search goes by a model.
};

// log-odds = slope * score + intercept
struct Calibration {
  Calibration(const ScoreSample& scores, const CalibrationOptions& options);

  // Goes by other log-odds of the first scores instead: the line through them, unless it is
  // flatter.
  void Follow(const Vector& scores, const Vector& log_odds);

  float Chance(float score) const;

  float slope = 1;
  float intercept = 0;
};

// How many of the results with these chances, which fall, give the highest expected F1 together
// with `known` relevant marks.
std::size_t LikelyMatches(std::span<const float> chances, float known);

}  // namespace akin
