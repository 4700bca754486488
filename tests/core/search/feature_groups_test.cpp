#include "core/search/feature_groups.h"

#include <gtest/gtest.h>

namespace akin::test {
namespace {

FamilyIndex FamilyNamed(std::string_view key) { return FindFamily(key).value(); }

Recommendation FourFamilies() {
  return {{{.family = FamilyNamed("patches"), .weight = 0.5F, .recommended = true},
           {.family = FamilyNamed("hsv-128"), .weight = 0.3F, .recommended = true},
           {.family = FamilyNamed("correlogram"), .weight = 0.1F},
           {.family = FamilyNamed("gabor"), .weight = 0.1F}}};
}

}  // namespace

TEST(FeatureGroups, AGroupsWeightScalesItsFamiliesAndLeavesTheOthers) {
  const Recommendation recommendation = FourFamilies();
  const Weighting silent = WithGroupWeight(recommendation, {}, FeatureGroup::kColour, 0);
  for (const Weighting& from : {Weighting(), silent}) {
    const auto groups = GroupFamilies(
        recommendation, WithGroupWeight(recommendation, from, FeatureGroup::kColour, 0.8F));
    ASSERT_EQ(groups.size(), 3);
    EXPECT_FLOAT_EQ(groups[0].weight, 0.5F);
    EXPECT_FLOAT_EQ(groups[1].families[0].weight, 0.6F);
    EXPECT_FLOAT_EQ(groups[1].families[1].weight, 0.2F);
  }
  const Weighting from_recommended = WithFamilyWeight(
      recommendation, {Weighting::Mode::kRecommendedOnly}, FamilyNamed("patches"), 0.2F);
  EXPECT_EQ(GroupFamilies(recommendation, from_recommended)[2].weight, 0);

  EXPECT_EQ(SoleGroupOf(OnlyGroup(recommendation, FeatureGroup::kTexture)), FeatureGroup::kTexture);
  EXPECT_EQ(SoleGroupOf(silent), std::nullopt);
}

TEST(FeatureGroups, TheShiftNamesWhatGainedAndLostAgainstTheStartingWeights) {
  const auto shift = [](float subject, float colour, float texture) {
    const std::vector<FamilyShare> shares = {{FamilyNamed("patches"), subject},
                                             {FamilyNamed("hsv-128"), colour},
                                             {FamilyNamed("gabor"), texture}};
    return ShiftOf(GroupFamilies(FourFamilies(), {}, shares));
  };
  const WeightShift steady = shift(0.55F, 0.35F, 0.1F);
  EXPECT_EQ(steady.leading, FeatureGroup::kSubject);
  EXPECT_EQ(steady.second, FeatureGroup::kColour);
  EXPECT_FALSE(steady.gained || steady.lost);
  const WeightShift moved = shift(0.6F, 0.15F, 0.25F);
  EXPECT_EQ(moved.second, std::nullopt);
  EXPECT_EQ(moved.gained, FeatureGroup::kTexture);
  EXPECT_EQ(moved.lost, FeatureGroup::kColour);
}

}  // namespace akin::test
