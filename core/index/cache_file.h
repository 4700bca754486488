#pragma once

#include <cstdint>
#include <filesystem>

#include "core/index/generation.h"
#include "core/platform/descriptor.h"

// The file behind a SignatureTable. It holds nothing that the collection does not.
namespace akin {

// Written last, so a file that has one is whole.
struct CacheHeader {
  std::uint64_t key = 0;  // Of the format, the generation and its stamp.
  std::int64_t rows = 0;
  std::int64_t regions = 0;
  std::int64_t learned = 0;  // A FamilySet: the learned families that every picture has.
};

// Where each array starts, in bytes.
struct CacheSections {
  CacheSections(const CacheHeader& header, const SignatureShape& shape);

  std::int64_t ids, rows_by_id, region_ends, steps, sketch, values, memberships, regions, end;
};

struct CacheFile {
  Descriptor file;
  CacheHeader header;
};

std::filesystem::path CachePath(const Collection& collection);

CacheFile OpenOrWriteCache(const Collection& collection, const Generation& generation,
                           const SignatureShape& shape, const Job& job);

}  // namespace akin
