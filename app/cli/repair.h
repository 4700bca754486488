#pragma once

#include "app/cli/command.h"
#include "core/store/repair/repair.h"

namespace akin::cli {

// Says on stderr if anything that the user made was lost.
RepairSummary RepairAndReport(const Context& context);

}  // namespace akin::cli
