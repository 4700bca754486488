#pragma once

#include "core/base/job.h"
#include "core/store/collection.h"

namespace akin {

// Throws CollectionDamaged, also if another program has met damage. Looks at what the user made and
// at all that a search loads, and writes a damaged cache anew. Reads the rest too if that takes
// only a moment.
void CheckCollection(const Collection& collection, const Job& job);

}  // namespace akin
