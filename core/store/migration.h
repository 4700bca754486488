#pragma once

#include "core/store/collection.h"

namespace akin {

// Brings a collection of an earlier format, or with 0 an empty database, to the present one. Call
// it inside a WriteTransaction, while foreign keys are off.
void MigrateSchema(Collection& collection, int from_version);

}  // namespace akin
