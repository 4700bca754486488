#pragma once

#include <filesystem>
#include <vector>

#include "core/base/job.h"
#include "core/base/timeout_executor.h"
#include "core/pipeline/scan/changes.h"
#include "core/pipeline/scan/moved_exclusions.h"

namespace akin {

struct ScanOptions {
  std::vector<std::filesystem::path> folders;   // Of the collection's; all if there are none.
  std::set<std::filesystem::path> directories;  // As in IndexOptions.
  std::set<std::string> away;                   // As in Changes.
  bool retry_skipped = false;
};

// Walks the folders and compares what it finds with the collection. Opens no file, and changes
// nothing but the exclusions that it finds elsewhere.
Changes ScanFolders(const Collection& collection, const ScanOptions& options,
                    MovedExclusions& exclusions, TimeoutExecutor& executor, const Job& job);

}  // namespace akin
