#pragma once

#include <filesystem>

namespace akin {

// Akin's folder in the user's XDG data folder. It may not exist yet.
std::filesystem::path DataFolder();

std::filesystem::path DefaultCollectionFile();

}  // namespace akin
