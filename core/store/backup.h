#pragma once

#include <cstddef>
#include <filesystem>

#include "core/store/collection.h"

// All that the user made (folders, exclusions, settings, searches and marks) as one JSON file.
namespace akin {

struct BackupSummary {
  std::size_t folders = 0;
  std::size_t searches = 0;
};

// Throws Error if the file exists.
BackupSummary ExportBackup(const Collection& collection, const std::filesystem::path& file);

// Throws Error unless the file is a backup of a version that can be imported.
void CheckBackup(const std::filesystem::path& file);

// Adds to what the collection has, all or nothing, and counts what was new. Marks on pictures that
// are not indexed yet take hold once they are.
BackupSummary ImportBackup(Collection& collection, const std::filesystem::path& file);

}  // namespace akin
