#pragma once

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <string>

#include "core/base/job.h"

namespace akin {

// For a server that is busy, or a connection that drops.
struct RetryOptions {
  int attempts = 7;  // In a row that get no further.
  std::chrono::milliseconds first_wait =
      std::chrono::seconds(1);  // Doubles, unless the server names one.
  std::chrono::milliseconds longest_wait = std::chrono::minutes(5);
};

// Fetches a document of `size` bytes into `file`, going on from what that already holds. What
// arrived is kept if it fails or is cancelled. Reports Stage::kDownloading.
void Download(const std::string& url, const std::filesystem::path& file, std::uint64_t size,
              const Job& job, const RetryOptions& retry = {});

}  // namespace akin
