#pragma once

#include <filesystem>
#include <set>
#include <string>

#include "core/base/timeout_executor.h"
#include "core/store/collection.h"

namespace akin {

// For a folder that is missing or has no pictures now: whether those whose directories are not
// `away` were deleted. Not if their volume is unknown, if the folder was only renamed, or if it is
// missing and so large that the user should get the chance to say where it went.
bool WasEmptied(const Collection& collection, const std::filesystem::path& folder,
                const std::set<std::string>& away, TimeoutExecutor& executor);

}  // namespace akin
