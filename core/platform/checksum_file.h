#pragma once

#include <cstddef>
#include <filesystem>

#include "core/platform/file.h"

// A cache's checksum, which lies in FILE.sum with the size and the times that the file had then.
namespace akin {

// Does nothing if there is no room for it.
void WriteChecksum(const std::filesystem::path& path, const MappedFile& file);

// A file over `most_bytes_read` is read only if it was written to or replaced since.
bool MatchesChecksum(const std::filesystem::path& path, const MappedFile& file,
                     std::size_t most_bytes_read);

void RemoveWithChecksum(const std::filesystem::path& path);

}  // namespace akin
