#pragma once

#include <cstdint>
#include <filesystem>
#include <string>

#include "core/base/job.h"

namespace akin {

// Fetches a document of `size` bytes into `file`, going on from what that already holds. What
// arrived is kept if it fails or is cancelled. Reports Stage::kDownloading.
void Download(const std::string& url, const std::filesystem::path& file, std::uint64_t size,
              const Job& job);

}  // namespace akin
