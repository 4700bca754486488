#include "core/index/recommendation_json.h"

#include <nlohmann/json.hpp>

#include "core/features/extractor.h"
#include "core/store/labels.h"

namespace akin {

nlohmann::ordered_json RecommendationToJson(const Recommendation& recommendation) {
  auto features = nlohmann::ordered_json::array();
  for (const FamilyRating& entry : recommendation.families) {
    features.push_back({{"feature", Extractors()[entry.family].key},
                        {"vote", entry.vote},
                        {"weight", entry.weight},
                        {"recommended", entry.recommended},
                        {"mi", entry.mutual_information},
                        {"icr", entry.inner_cluster_relation},
                        {"ppmc", entry.class_correlation}});
  }
  return {{"features", features},
          {"source", LabelSourceName(recommendation.source)},
          {"basis", recommendation.basis}};
}

Recommendation RecommendationFromJson(const nlohmann::ordered_json& document) {
  Recommendation recommendation{
      .source = FindLabelSource(document.at("source").get<std::string>()).value(),
      .basis = document.at("basis")};
  for (const nlohmann::ordered_json& entry : document.at("features")) {
    const std::optional<FamilyIndex> family = FindFamily(entry.at("feature").get<std::string>());
    if (!family) continue;
    recommendation.families.push_back({.family = *family,
                                       .mutual_information = entry.at("mi"),
                                       .inner_cluster_relation = entry.at("icr"),
                                       .class_correlation = entry.at("ppmc"),
                                       .vote = entry.at("vote"),
                                       .weight = entry.at("weight"),
                                       .recommended = entry.at("recommended")});
  }
  return recommendation;
}

}  // namespace akin
