#pragma once

#include <span>
#include <vector>

#include "core/search/duplicates/groups.h"

namespace akin {

// The folders of at least two pictures that repeat another. Of two that repeat each other, the one
// with fewer keepers is listed, and no listed folder is another's `repeats`.
std::vector<RepeatedFolder> FindRepeatedFolders(std::span<const DuplicateGroup> groups,
                                                std::span<const Subfolder> folders);

}  // namespace akin
