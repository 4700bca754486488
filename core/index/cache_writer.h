#pragma once

#include <filesystem>
#include <vector>

#include "core/index/cache_file.h"

namespace akin {

// The pictures that a CacheFile is to hold; its members have the same names.
struct CacheContents {
  void Add(PictureId id, std::int64_t revision) {
    ids.push_back(id);
    revisions.push_back(revision);
  }

  std::vector<PictureId> ids;
  std::vector<std::int64_t> revisions;
  const CacheFile* base = nullptr;  // The file that it amends, if any.
  std::vector<std::uint32_t> order;
};

// Rows that have not changed are copied from the `outdated` files. If the disk is full or
// read-only, the file is kept in memory.
CacheFile WriteCacheFile(const std::filesystem::path& path, const Collection& collection,
                         const CacheLayout& layout, const CacheContents& contents,
                         std::span<const CacheFile> outdated, const Job& job);

}  // namespace akin
