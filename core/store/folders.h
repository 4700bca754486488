#pragma once

#include <filesystem>
#include <vector>

#include "core/store/collection.h"

// The folders that a collection is made of. The functions that change them never touch the files
// in them; all but AddFolder and IncludeFolder throw Error while the collection is being updated.
namespace akin {

struct Folder {
  std::filesystem::path path;  // Absolute, without links.
  bool offline = false;        // As of the last update.
  std::size_t pictures = 0;    // With all below it.
};

std::vector<Folder> ListFolders(const Collection& collection);  // By path.
std::vector<std::filesystem::path> ListExclusions(const Collection& collection);

// The links through which folders outside those are reached.
std::vector<std::filesystem::path> ListLinkedFolders(const Collection& collection);

bool HoldsPictures(const Collection& collection, const std::filesystem::path& folder);  // Or below.

// The next update reads it. Throws Error if it is excluded, or neither a folder nor already known.
void AddFolder(Collection& collection, const std::filesystem::path& folder);

// Its two steps, of which only the first looks at the drive.
std::filesystem::path ResolveFolder(const std::filesystem::path& folder);
void AddResolvedFolder(Collection& collection, const std::filesystem::path& folder);

// Forgets a folder and its pictures, except those that another folder covers. Marks are kept, in
// case the pictures come back. Returns how many pictures left.
std::size_t RemoveFolder(Collection& collection, const std::filesystem::path& folder);

// Says that a folder now lies elsewhere. Throws Error if none of its pictures is found there.
void RelocateFolder(Collection& collection, const std::filesystem::path& from,
                    const std::filesystem::path& to);

// Two of its steps. The first looks for pictures from all over the folder, by name and size. In the
// second, the pictures that come replace those indexed at the same paths.
bool HoldsItsPictures(const Collection& collection, const std::filesystem::path& from,
                      const std::filesystem::path& to);
void MergeDirectory(Collection& collection, const std::filesystem::path& from_key,
                    const std::filesystem::path& to_key);

// Passes over a subfolder until it is included again, also if it is renamed or moved. Returns how
// many pictures left.
std::size_t ExcludeFolder(Collection& collection, const std::filesystem::path& folder);
void IncludeFolder(Collection& collection, const std::filesystem::path& folder);

}  // namespace akin
