#pragma once

#include <nlohmann/json_fwd.hpp>

#include "core/ml/selection/recommendation.h"

// The one form in which a recommendation is stored and printed.
namespace akin {

nlohmann::ordered_json RecommendationToJson(const Recommendation& recommendation);
Recommendation RecommendationFromJson(const nlohmann::ordered_json& document);

}  // namespace akin
