#pragma once

#include <filesystem>

namespace akin {

// Akin's folder in the user's XDG data folder. It may not exist yet.
std::filesystem::path DataFolder();

std::filesystem::path DefaultCollectionFile();

// Only their owner may enter the folders that this creates.
void CreatePrivateFolders(const std::filesystem::path& folder, std::error_code& error);

// Closes the data folder, if there is one, to other users.
void KeepDataFolderPrivate();

}  // namespace akin
