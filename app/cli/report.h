#pragma once

#include <filesystem>
#include <nlohmann/json_fwd.hpp>
#include <span>
#include <string>
#include <string_view>

#include "core/store/catalogue.h"

// What the commands about a collection share in their output.
namespace akin::cli {

// For a terminal: one line, with control characters written as \xNN.
std::string Printable(std::string_view text);

// "1 picture", "2 pictures".
std::string Counted(std::size_t count, std::string_view one, std::string_view several);

nlohmann::ordered_json PathsToJson(std::span<const std::filesystem::path> paths);
nlohmann::ordered_json SkippedToJson(std::span<const SkippedFile> skipped);

// On stderr.
void PrintSkipped(std::span<const SkippedFile> skipped);

}  // namespace akin::cli
