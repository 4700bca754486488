#pragma once

#include <chrono>
#include <filesystem>
#include <functional>
#include <nlohmann/json_fwd.hpp>
#include <vector>

// Backups that lie beside the collection, as FILE.backup-TIME.json.
namespace akin {

// Newest first.
std::vector<std::filesystem::path> AutomaticBackups(const std::filesystem::path& collection_file);

// Writes one if what the user made has changed since the last. The newest three are kept, and the
// last of each of the seven latest days that have one. Where the collection cannot be read or its
// disk is full, those that there are stay as they are.
void BackUpIfChanged(const std::filesystem::path& collection_file,
                     std::chrono::system_clock::time_point now = std::chrono::system_clock::now());

// Lets `edit` take things out of each. One that cannot be rewritten is deleted.
void EditAutomaticBackups(const std::filesystem::path& collection_file,
                          const std::function<void(nlohmann::json&)>& edit);

}  // namespace akin
