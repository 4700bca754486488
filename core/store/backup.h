#pragma once

#include <cstddef>
#include <filesystem>
#include <nlohmann/json_fwd.hpp>
#include <string>

#include "core/store/backup_file.h"
#include "core/store/collection.h"

// All that the user made (folders, exclusions, settings, searches and marks) as one JSON file.
namespace akin {

struct BackupSummary {
  std::size_t folders = 0;
  std::size_t searches = 0;
};

enum class BackupKind {
  kExported,   // With the thumbnails of all examples and marks, in case their files go.
  kAutomatic,  // Without the unnamed search, and with thumbnails only of files that have gone.
};

nlohmann::json MakeBackup(const Collection& collection, BackupKind kind);
std::string DumpBackup(const nlohmann::json& backup);

// Throws Error if the file exists.
BackupSummary ExportBackup(const Collection& collection, const std::filesystem::path& file);

// Adds to what the collection has, all or nothing, and counts what was new. Marks on pictures that
// are not indexed yet take hold once they are.
BackupSummary ImportBackup(Collection& collection, const std::filesystem::path& file);
BackupSummary ImportBackup(Collection& collection, const BackupFile& backup);

// The same after damage: a search that the collection still has is passed over, and one that names
// a picture of which the collection has lost all record gets that back.
void RestoreLostWork(Collection& collection, const BackupFile& backup);

}  // namespace akin
