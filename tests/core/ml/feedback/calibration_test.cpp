#include "core/ml/feedback/calibration.h"

#include <gtest/gtest.h>

#include <random>

#include "tests/support/random_rows.h"

namespace akin {
namespace {

TEST(LikelyMatches, AreTheListOfTheHighestExpectedF1) {
  std::mt19937 random(1);
  for (int trial = 0; trial < 200; ++trial) {
    std::vector<float> chances(1 + random() % 40);
    for (float& chance : chances) chance = std::pow((1 + random() % 999) / 1000.0F, 3.0F);
    std::ranges::sort(chances, std::greater());
    const float known = random() % 5;
    const auto f1 = [&](std::size_t count) {
      return 2 * (known + AsRow(chances).head(count).sum()) /
             (2 * known + count + AsRow(chances).sum());
    };
    const float chosen = f1(LikelyMatches(chances, known));
    for (std::size_t count = 0; count <= chances.size(); ++count)
      EXPECT_LE(f1(count), chosen + 1e-5);
  }
}

TEST(Calibration, AResultIsLikelierWhereRelevantMarksScoreNoBetterThanIt) {
  ScoreSample scores{.best = Vector::LinSpaced(100, 1, -2),
                     .random = test::NormalRows(200, 1, 1).array() - 5,
                     .relevant = Vector::Constant(10, 0.5F),
                     .irrelevant = 10};
  const Calibration alike(scores, {});
  EXPECT_GT(alike.Chance(1), 0.7);
  EXPECT_LT(alike.Chance(-5), 0.02);
  scores.relevant.setConstant(10);
  EXPECT_LT(Calibration(scores, {}).Chance(1), 0.5);
}

TEST(Calibration, AScoreIsLessLikelyWhereFewResultsReachItOrAllDo) {
  const auto chance = [](int reaching, float model_share) {
    ScoreSample scores{.best = Vector::Constant(200, -4),
                       .random = test::NormalRows(200, 1, 1).array() - 5,
                       .relevant = Vector::Zero(10),
                       .irrelevant = 10,
                       .model_share = model_share};
    scores.best.head(reaching).setZero();
    return Calibration(scores, {}).Chance(0);
  };
  EXPECT_LT(chance(10, 1), chance(70, 1) - 0.1);
  EXPECT_LT(chance(200, 1), chance(70, 1) - 0.1);
  EXPECT_LT(chance(200, 0), chance(10, 0) - 0.1);
}

TEST(Calibration, WhatManyRandomPicturesMatchIsCommonAndSoLikelier) {
  ScoreSample scores{.best = Vector::Zero(200),
                     .random = test::NormalRows(200, 1, 1).array() - 15,
                     .relevant = Vector::Zero(10),
                     .irrelevant = 10,
                     .model_share = 1};
  const auto gain = [&] {
    return Calibration(scores, {}).intercept - Calibration(scores, {.prevalence = 0}).intercept;
  };
  EXPECT_LT(gain(), -0.5);
  scores.random.head(80).setZero();
  EXPECT_GT(gain(), 0.5);
}

TEST(Calibration, TheBestOfAFewUnrelatedPicturesIsUnlikelyButALargeGroupOfMatchesIsLikely) {
  Vector all = test::NormalRows(60, 1, 1);
  const auto best_chance = [&] {
    std::ranges::sort(all, std::greater());
    return Calibration({.best = all, .random = all, .model_share = 1}, {}).Chance(all[0]);
  };
  EXPECT_LT(best_chance(), CalibrationOptions().least_chance);
  all.head(12).array() += 12;
  EXPECT_GT(best_chance(), 0.5);
}

}  // namespace
}  // namespace akin
