#pragma once

#include <filesystem>
#include <optional>

#include "core/base/job.h"
#include "core/index/segments.h"
#include "core/platform/file.h"

namespace akin {

// The file behind a SignatureTable. It holds nothing that the collection does not.

// Where one segment lies in a picture's row of each array.
struct CacheColumn {
  FamilyIndex family = 0;
  std::int64_t segment = 0;
  SignatureShape shape;
  Eigen::Index first_value = 0;
  Eigen::Index first_codeword = 0;
  Eigen::Index local_slot = 0;  // Its position among the columns that have local rows.
  std::shared_ptr<const LocalEncoder> encoder;  // Null if the segment is outdated.
};

struct CacheLayout {
  void Add(const IndexSegment& segment, const Encoder& encoder);

  std::vector<CacheColumn> columns;
  Eigen::Index values = 0;  // These three are sums over the columns.
  Eigen::Index codewords = 0;
  Eigen::Index local_slots = 0;
  std::uint64_t key = 0;      // A hash of the segments.
  std::int64_t revision = 0;  // The index's.
};

// Written last, so a file that has one is whole.
struct CacheHeader {
  std::uint64_t key = 0;
  std::int64_t revision = 0;
  std::int64_t rows = 0;
  std::int64_t local_bytes = 0;
  std::uint64_t present_in_all = 0;  // A FamilySet.
};

// The arrays of a mapped cache file.
struct CacheView {
  std::optional<std::uint32_t> Find(PictureId picture) const;
  SignatureView Part(const CacheLayout& layout, const CacheColumn& column, std::uint32_t row) const;

  MappedFile file;
  CacheHeader header;
  std::span<const PictureId> ids;
  std::span<const std::int64_t> revisions;  // Each picture's, or 0 if it is ahead of the index.
  std::span<const std::uint32_t> rows_by_id;
  std::span<const std::uint64_t> present;  // FamilySets.
  RowVector steps;
  std::span<const std::uint16_t> sketch;
  const std::int8_t* values = nullptr;
  const std::uint8_t* memberships = nullptr;
  const CodewordSet* codeword_sets = nullptr;  // By slot and row.
  const std::int64_t* local_starts = nullptr;  // By row and slot, and one more for the end.
  const std::int8_t* local = nullptr;
};

std::filesystem::path CachePath(const Collection& collection);

// Call it inside a ReadTransaction. Rows that have not changed are copied from the outdated file.
CacheView OpenOrWriteCache(const Collection& collection, const CacheLayout& layout, const Job& job);

}  // namespace akin
