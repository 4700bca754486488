#include "core/ml/selection/recommendation.h"

#include <gmock/gmock.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <random>

#include "core/evaluation/experiments/weighted_retrieval.h"
#include "core/index/recommendation_json.h"
#include "tests/support/random_rows.h"

namespace akin {
namespace {

using testing::HasSubstr;

constexpr int kPictures = 400;
constexpr int kSubjects = 20;

Matrix UnitRows(Matrix rows) {
  NormaliseRows(rows);
  return rows;
}

Matrix OfSubject(float spread, unsigned seed) {
  return UnitRows(test::ClusteredRows(kPictures, 16, kSubjects, spread, seed));
}

std::vector<FamilyRows> Numbered(const std::vector<Matrix>& all_rows) {
  std::vector<FamilyRows> families;
  families.reserve(all_rows.size());
  for (const Matrix& rows : all_rows) families.push_back({families.size(), rows});
  return families;
}

RowVector WeightsOf(const Recommendation& recommendation) {
  RowVector weights(recommendation.families.size());
  for (const FamilyRating& entry : recommendation.families) weights[entry.family] = entry.weight;
  return weights;
}

float PrecisionOfSubjects(std::span<const FamilyRows> families, const RowVector& weights) {
  return MeasureWeightings(families, test::ClassesInTurn(kPictures, kSubjects), weights,
                           {.results = 15})[0];
}

// Two families show the subject. Four more all repeat one thing that has nothing to do with it.
std::vector<FamilyRows> WithRepeatedClutter() {
  const Matrix clutter = test::NormalRows(kPictures, 16, 3);
  std::vector rows = {OfSubject(1, 1), OfSubject(1, 2)};
  for (unsigned seed = 4; seed < 8; ++seed) {
    rows.push_back(UnitRows(clutter + 0.2F * test::NormalRows(kPictures, 16, seed)));
  }
  return Numbered(rows);
}

TEST(Recommendation, WithoutLabelsCountsRepeatedFamiliesOnce) {
  const auto families = WithRepeatedClutter();
  const Recommendation recommendation = Recommend(families);
  EXPECT_EQ(recommendation.source, LabelSource::kNone);
  EXPECT_NEAR(WeightsOf(recommendation).sum(), 1, 1e-5);
  EXPECT_TRUE(std::ranges::is_sorted(recommendation.families, std::greater(), &FamilyRating::vote));
  EXPECT_GT(PrecisionOfSubjects(families, WeightsOf(recommendation)),
            PrecisionOfSubjects(families, RowVector::Ones(6)) + 0.2);
}

TEST(Recommendation, WithoutLabelsDistrustsAFamilyThatAgreesWithNoOther) {
  const auto families = Numbered({OfSubject(1.5F, 1), OfSubject(1.5F, 2), OfSubject(0, 3)});
  EXPECT_LT(WeightsOf(Recommend(families))[2], 0.1);
}

TEST(Recommendation, FollowsGoodLabels) {
  const auto families = WithRepeatedClutter();
  const Recommendation recommendation =
      Recommend(families, test::ClassesInTurn(kPictures, kSubjects), LabelSource::kFolders);
  EXPECT_EQ(recommendation.source, LabelSource::kFolders);
  EXPECT_THAT(recommendation.basis, HasSubstr("400 pictures from 20 of your folders"));
  for (int i = 0; i < 6; ++i) {
    EXPECT_EQ(recommendation.families[i].family < 2, i < 2);
    EXPECT_EQ(recommendation.families[i].recommended, i < 2);
  }
  EXPECT_GT(PrecisionOfSubjects(families, WeightsOf(recommendation)),
            PrecisionOfSubjects(families, WeightsOf(Recommend(families))) + 0.03);
}

TEST(Recommendation, RandomLabelsDoNotMakeSearchWorse) {
  const auto families = WithRepeatedClutter();
  const float without = PrecisionOfSubjects(families, WeightsOf(Recommend(families)));
  int refused = 0;
  for (const int count : {2, 3, 5, 10, 40, 150}) {
    std::vector<int> classes = test::ClassesInTurn(kPictures, count);
    std::shuffle(classes.begin(), classes.end(), std::mt19937(count));
    const Recommendation recommendation = Recommend(families, classes, LabelSource::kCsv);
    refused += recommendation.basis.find("did no better") != std::string::npos ? 1 : 0;
    EXPECT_GT(PrecisionOfSubjects(families, WeightsOf(recommendation)), without - 0.005) << count;
  }
  EXPECT_GE(refused, 5);
}

TEST(Recommendation, LabelsByCameraDoNotMakeSearchWorse) {
  constexpr int kCameras = 9;
  const auto families = Numbered({OfSubject(1, 1), OfSubject(1, 2), OfSubject(1, 3),
                                  UnitRows(test::ClusteredRows(kPictures, 16, kCameras, 1.5F, 4))});
  const Recommendation recommendation =
      Recommend(families, test::ClassesInTurn(kPictures, kCameras), LabelSource::kFolders);
  EXPECT_GT(PrecisionOfSubjects(families, WeightsOf(recommendation)),
            PrecisionOfSubjects(families, WeightsOf(Recommend(families))) - 0.005);
}

TEST(Recommendation, SaysWhenThereIsOnlyOneClass) {
  const Recommendation recommendation =
      Recommend(WithRepeatedClutter(), test::ClassesInTurn(kPictures, 1), LabelSource::kFolders);
  EXPECT_EQ(recommendation.source, LabelSource::kNone);
  EXPECT_THAT(recommendation.basis, HasSubstr("It takes two folders"));
}

TEST(Recommendation, StaysFiniteOnFewIdenticalOrMissingRows) {
  for (const int count : {1, 2, 4, 5, 30}) {
    const Matrix varied = UnitRows(test::NormalRows(count, 8, count));
    const Matrix same = varied.row(0).replicate(count, 1);
    const Matrix missing = Matrix::Zero(count, 8);
    for (const auto& families : {Numbered({varied, same, missing}), Numbered({same, same}),
                                 Numbered({missing, missing}), Numbered({varied})}) {
      const Recommendation recommendation =
          Recommend(families, test::ClassesInTurn(count, 2), LabelSource::kCsv);
      EXPECT_NEAR(WeightsOf(recommendation).sum(), 1, 1e-5) << count;
      EXPECT_TRUE(std::ranges::any_of(recommendation.families, &FamilyRating::recommended));
      for (const FamilyRating& entry : recommendation.families) {
        EXPECT_THAT(entry.vote, testing::AllOf(testing::Ge(0), testing::Le(3))) << count;
      }
    }
  }
}

TEST(Recommendation, SurvivesBeingStored) {
  const Recommendation recommendation = Recommend(
      WithRepeatedClutter(), test::ClassesInTurn(kPictures, kSubjects), LabelSource::kCsv);
  const std::string stored = RecommendationToJson(recommendation).dump();
  const Recommendation loaded = RecommendationFromJson(nlohmann::ordered_json::parse(stored));
  EXPECT_EQ(WeightsOf(loaded), WeightsOf(recommendation));
  EXPECT_EQ(RecommendationToJson(loaded).dump(), stored);
}

}  // namespace
}  // namespace akin
