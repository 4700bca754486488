#pragma once

#include "core/base/types.h"

namespace akin {

// RepairCollection mends it.
class CollectionDamaged : public Error {
 public:
  CollectionDamaged()
      : Error(
            "The collection is damaged. `akin-cli repair` rebuilds it, and keeps what you made.") {}
};

}  // namespace akin
