#pragma once

#include <string>
#include <vector>

#include "core/base/job.h"
#include "core/base/types.h"
#include "core/store/collection.h"

namespace akin {

class Searcher;

// The likely matches of a taught keyword among the pictures that the user has not decided on.
std::vector<PictureId> LikelyPictures(const Collection& collection, const Searcher& searcher,
                                      const std::string& keyword, const Job& job = {});

// Stores those as suggestions, for each taught keyword whose pictures or decisions have changed.
void UpdateSuggestions(Collection& collection, const Job& job = {});

}  // namespace akin
