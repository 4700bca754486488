#pragma once

#include <nlohmann/json_fwd.hpp>
#include <set>

#include "core/store/saved_searches.h"

// A search's history, for the store and for backups. Each step holds only what changed.
namespace akin {

nlohmann::json HistoryToJson(const SavedSearch& search);

// Sets `history` and `position`. Throws Error or a nlohmann::json::exception if it is malformed.
// Of a history that would take over 128 MB, only the steps nearest to the present one are read.
SavedSearch HistoryFromJson(const nlohmann::json& document);

std::set<PictureId> PicturesNamedIn(const SavedSearch& search);  // In any step.

// Calls visit(example) for the query and the marks of every step.
template <typename Search, typename Visit>
void ForEachExample(Search& search, const Visit& visit) {
  for (auto& step : search.history) {
    for (auto* list : {&step.request.query, &step.request.relevant, &step.request.irrelevant}) {
      for (auto& example : *list) visit(example);
    }
  }
}

}  // namespace akin
