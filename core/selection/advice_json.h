#pragma once

#include <nlohmann/json_fwd.hpp>

#include "core/selection/recommendation.h"

// The one form in which a recommendation is stored and printed.
namespace akin {

nlohmann::ordered_json AdviceToJson(const Recommendation& advice);
Recommendation AdviceFromJson(const nlohmann::ordered_json& document);

}  // namespace akin
