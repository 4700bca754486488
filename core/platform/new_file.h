#pragma once

#include <sys/types.h>

#include <filesystem>
#include <string_view>

namespace akin {

// Throws Error if the file exists or cannot be written, and then leaves no part of it behind.
void WriteNewFile(const std::filesystem::path& file, std::string_view content, mode_t permissions);

}  // namespace akin
