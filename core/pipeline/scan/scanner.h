#pragma once

#include <filesystem>
#include <vector>

#include "core/base/job.h"
#include "core/base/timeout_executor.h"
#include "core/pipeline/scan/changes.h"

namespace akin {

// Walks these of the collection's folders, or all if there are none, and compares what it finds
// with the collection. Opens no file, and changes nothing. For `directories`, see IndexOptions.
Changes ScanFolders(const Collection& collection, const std::vector<std::filesystem::path>& folders,
                    bool retry_skipped, TimeoutExecutor& executor, const Job& job,
                    const std::set<std::filesystem::path>& directories = {});

}  // namespace akin
