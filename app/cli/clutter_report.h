#pragma once

#include <span>

#include "core/evaluation/clutter_protocol.h"

namespace akin::cli {

// The means over all queries, and over those of every other label and of the rest, so that one half
// can be tuned on and the other held back. The JSON also has each label's.
void PrintClutterReport(std::span<const ClutterQuery> queries, bool json);

}  // namespace akin::cli
