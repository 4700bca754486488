#pragma once

#include <unordered_map>

#include "core/store/collection.h"

namespace akin {

// Of the pictures that have any, with the user's edits.
std::unordered_map<PictureId, int> LoadStars(const Collection& collection);

}  // namespace akin
