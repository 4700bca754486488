#pragma once

#include <array>
#include <string>

#include "core/store/collection.h"

// SQLite overwrites what is deleted. These take it out of the files beside the collection as well.
namespace akin {

// Does nothing inside a transaction. Waits a few seconds for those who still read the log.
void EmptyLog(Collection& collection);

// Leaves no likeness of a picture in an excluded folder. Marks on those that were indexed stay.
// Unless `pictures_left`, the other files are looked at only if the collection held one.
void EraseExcludedPictures(Collection& collection, bool pictures_left);

void EraseSearchFromBackups(const Collection& collection, const std::string& name);

// What lies beside a collection to speed up searches, and can be made again from it.
struct CacheFiles {
  explicit CacheFiles(const std::filesystem::path& collection_file);

  std::array<std::filesystem::path, 2> signatures;  // Most of them, and the recent ones.
  std::filesystem::path keypoints;
};

void RemoveCaches(const std::filesystem::path& collection_file);

// Where a repair leaves a collection of which not all that the user made could be read.
std::filesystem::path DamagedCopyOf(const std::filesystem::path& collection_file);

}  // namespace akin
