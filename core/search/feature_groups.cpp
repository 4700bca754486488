#include "core/search/feature_groups.h"

#include <algorithm>
#include <map>
#include <set>

namespace akin {
namespace {

float& CustomWeightOf(Weighting& weighting, FamilyIndex family) {
  return weighting.custom[std::string(Extractors()[family].key)];
}

// The same starting weights, in the mode that can be changed.
Weighting AsCustom(const Recommendation& recommendation, const Weighting& weighting) {
  if (weighting.mode == Weighting::Mode::kCustom) return weighting;
  Weighting custom{Weighting::Mode::kCustom};
  for (const FamilyRating& rating : recommendation.families) {
    const float weight = StartingWeight(rating, weighting);
    if (weight != rating.weight) CustomWeightOf(custom, rating.family) = weight;
  }
  return custom;
}

}  // namespace

float StartingWeight(const FamilyRating& rating, const Weighting& weighting) {
  if (weighting.mode == Weighting::Mode::kRecommendedOnly && !rating.recommended) return 0;
  const auto own = weighting.custom.find(std::string(Extractors()[rating.family].key));
  const bool custom = weighting.mode == Weighting::Mode::kCustom && own != weighting.custom.end();
  return custom ? own->second : rating.weight;
}

std::vector<GroupState> GroupFamilies(const Recommendation& recommendation,
                                      const Weighting& weighting,
                                      std::span<const FamilyShare> shares) {
  std::map<FeatureGroup, GroupState> by_group;
  for (const FamilyRating& rating : recommendation.families) {
    const auto share = std::ranges::find(shares, rating.family, &FamilyShare::family);
    const FamilyState family{rating, StartingWeight(rating, weighting),
                             share != shares.end() ? share->share : 0};
    const FeatureGroup group = Extractors()[rating.family].group;
    GroupState& state = by_group.try_emplace(group, GroupState{group}).first->second;
    state.families.push_back(family);
    state.weight += family.weight;
    state.share += family.share;
  }
  std::vector<GroupState> groups;
  groups.reserve(by_group.size());
  for (auto& [group, state] : by_group) groups.push_back(std::move(state));
  return groups;
}

Weighting WithFamilyWeight(const Recommendation& recommendation, const Weighting& weighting,
                           FamilyIndex family, float weight) {
  Weighting custom = AsCustom(recommendation, weighting);
  CustomWeightOf(custom, family) = weight;
  return custom;
}

Weighting WithGroupWeight(const Recommendation& recommendation, const Weighting& weighting,
                          FeatureGroup group, float weight) {
  constexpr float kLeastProportion = 1e-6F;
  Weighting custom = AsCustom(recommendation, weighting);
  for (const GroupState& state : GroupFamilies(recommendation, weighting)) {
    if (state.group != group) continue;
    // A group that comes back from zero takes the recommended proportions.
    const auto proportion = [&](const FamilyState& family) {
      return state.weight > 0 ? family.weight : std::max(family.rating.weight, kLeastProportion);
    };
    float sum = 0;
    for (const FamilyState& family : state.families) sum += proportion(family);
    for (const FamilyState& family : state.families)
      CustomWeightOf(custom, family.rating.family) = weight * proportion(family) / sum;
  }
  return custom;
}

Weighting OnlyGroup(const Recommendation& recommendation, FeatureGroup group) {
  Weighting none{Weighting::Mode::kCustom};
  for (const FamilyIndex family : MembersOf(FamiliesWhere(&Extractor::IsSearched)))
    CustomWeightOf(none, family) = 0;
  return WithGroupWeight(recommendation, none, group, 1);
}

std::optional<FeatureGroup> SoleGroupOf(const Weighting& weighting) {
  if (weighting.mode != Weighting::Mode::kCustom) return std::nullopt;
  std::set<FeatureGroup> counted;
  for (const Extractor& extractor : Extractors()) {
    const auto own = weighting.custom.find(std::string(extractor.key));
    if (extractor.IsSearched() && (own == weighting.custom.end() || own->second > 0))
      counted.insert(extractor.group);
  }
  return counted.size() == 1 ? std::optional(*counted.begin()) : std::nullopt;
}

WeightShift ShiftOf(std::span<const GroupState> groups) {
  constexpr float kNoticeable = 0.1F;
  float total_weight = 0;
  for (const GroupState& group : groups) total_weight += group.weight;
  const auto gain = [&](const GroupState& group) {
    return total_weight > 0 ? group.share - group.weight / total_weight : 0;
  };

  std::vector<GroupState> by_share(groups.begin(), groups.end());
  std::ranges::stable_sort(by_share, std::greater(), &GroupState::share);
  WeightShift shift{by_share[0].group};
  if (by_share.size() > 1 && by_share[1].share >= by_share[0].share / 2)
    shift.second = by_share[1].group;
  const auto [least, most] = std::ranges::minmax_element(groups, {}, gain);
  if (gain(*most) >= kNoticeable) shift.gained = most->group;
  if (gain(*least) <= -kNoticeable) shift.lost = least->group;
  return shift;
}

}  // namespace akin
