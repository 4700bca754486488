#pragma once

#include <filesystem>

namespace akin {

// Compares every byte. False also if either file cannot be read.
bool HaveSameBytes(const std::filesystem::path& first, const std::filesystem::path& second);

}  // namespace akin
