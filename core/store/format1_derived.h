#pragma once

#include "core/store/collection.h"

namespace akin {

// What format 1 computed, moved from its old_ tables into the present ones. So nothing is embedded
// again, and searches work before the next update. What cannot be read is left to that update.

void ConvertFormat1Features(Collection& collection);
void ConvertFormat1Index(Collection& collection);

}  // namespace akin
