#pragma once

#include <CLI/App.hpp>
#include <filesystem>
#include <functional>
#include <nlohmann/json_fwd.hpp>

#include "core/base/job.h"

namespace akin::cli {

// What every command is given. Complete once the arguments are parsed.
struct Context {
  std::filesystem::path collection;
  bool json = false;
  Job job;  // Shows progress on stderr, and is cancelled by Ctrl+C.
};

// Adds a command's options and its callback. A callback fails by throwing: CLI::ValidationError
// for wrong usage, anything else for a failed job.
using CommandSetup = void (*)(CLI::App& command, const Context& context);

// Each command's file registers it with one constant of this type.
struct Command {
  Command(const char* name, const char* summary, CommandSetup setup) noexcept;
};

// Prints one document on one flushed line of stdout.
void PrintJson(const nlohmann::ordered_json& document);

}  // namespace akin::cli
