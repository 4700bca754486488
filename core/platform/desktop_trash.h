#pragma once

#include <filesystem>

// The desktop's Trash, by the freedesktop.org specification. Failures are thrown as Error, with the
// reason alone, and leave the file where it was.
namespace akin {

struct TrashedFile {
  std::filesystem::path original;
  std::filesystem::path in_trash;
};

// Renames the file into the Trash of its own drive; nothing is ever copied or deleted. The path
// must be absolute.
TrashedFile TrashFile(const std::filesystem::path& file);

// Never replaces a file.
void RestoreFromTrash(const TrashedFile& file);

}  // namespace akin
