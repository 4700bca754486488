#pragma once

#include <filesystem>
#include <vector>

#include "core/base/job.h"
#include "core/collection/indexing/changes.h"
#include "core/collection/indexing/courier.h"

namespace akin {

// Walks these of the collection's folders, or all if there are none, and compares what it finds
// with the collection. Opens no file, and changes nothing.
Changes Survey(const Collection& collection, const std::vector<std::filesystem::path>& folders,
               bool retry_skipped, Courier& courier, const Job& job);

}  // namespace akin
