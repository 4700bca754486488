#pragma once

#include <filesystem>
#include <set>
#include <string>
#include <string_view>

#include "core/store/collection.h"

// How a collection spells paths, and which of them it covers.
namespace akin {

// Absolute, without dots or a final slash. Looks at no drive.
std::filesystem::path TidyPath(const std::filesystem::path& path);

// With a final slash, as the table of directories has it.
std::string DirectoryKey(const std::filesystem::path& folder);

// The keys of a folder and of all below it are those from DirectoryKey up to, but without, this.
std::string DirectoryKeyEnd(const std::filesystem::path& folder);

// Whether the path is the folder or lies below it.
bool IsWithin(std::string_view path, const std::filesystem::path& folder);

// A directory of a volume that is away gives up its path when another volume has pictures there.
// Its key then ends in a folder that exists nowhere, so that no file is taken for one of its own.
inline constexpr std::string_view kDisplacedMark = "/(offline drive ";
std::string DisplacedKey(std::string_view key, std::int64_t volume);
bool IsDisplaced(std::string_view key);
std::string OwnKey(std::string_view key);  // The reverse of DisplacedKey; other keys stay.

// The tidy path if the collection knows it, and otherwise the path without links.
std::filesystem::path SpellFolder(const Collection& collection,
                                  const std::filesystem::path& folder);

// Hidden files and folders, trash, other programs' previews, and editors' leftovers.
bool IsPassedOver(std::string_view folder, std::string_view name);

struct Coverage {
  enum class Verdict { kCovered, kExcluded, kOutside };

  explicit Coverage(const Collection& collection);

  // What a walk down from the folders does with this path. The nearest entry above it decides.
  Verdict Of(std::filesystem::path path) const;

  std::set<std::filesystem::path> folders;
  std::set<std::filesystem::path> exclusions;
};

}  // namespace akin
