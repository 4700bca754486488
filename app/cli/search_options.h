#pragma once

#include <CLI/App.hpp>
#include <string>

#include "core/store/search_request.h"

// The options that `search` and `evaluate` share.
namespace akin::cli {

// --recommended-only and --weight.
void AddWeightOptions(CLI::App& command, Weighting& weighting);

// Throws Error unless it is the key of a family that search uses.
void SetWeight(Weighting& weighting, const std::string& feature, float weight);

}  // namespace akin::cli
