#pragma once

#include <optional>

#include "core/base/job.h"
#include "core/index/segments.h"
#include "core/platform/file.h"

namespace akin {

// A position in a SignatureTable. Rows are in order of fingerprint, so the first are a random
// sample, and nothing depends on file names or on the order of indexing.
using TableRow = std::uint32_t;
inline constexpr TableRow kDeadRow = -1;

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
  bool Amends(const CacheHeader& base) const {
    return base_stamp == base.stamp && base_rows == base.rows;
  }

  std::uint64_t key = 0;
  std::int64_t revision = 0;
  std::int64_t rows = 0;
  std::int64_t local_bytes = 0;
  std::uint64_t present_in_all = 0;  // A FamilySet, of the whole table.
  std::uint64_t stamp = 0;           // A hash of the ids and their revisions.
  // These are 0 unless the file amends another.
  std::uint64_t base_stamp = 0;
  std::int64_t base_rows = 0;
  std::int64_t table_size = 0;
};

// Where each array starts, in bytes.
struct CacheSections {
  CacheSections(const CacheHeader& header, const CacheLayout& layout);

  std::int64_t end = sizeof(CacheHeader);
  std::int64_t ids, revisions, rows_by_id, order, table_rows, present, steps, sketch, values,
      memberships, codeword_sets, local_starts, local;
};

// The arrays of one mapped file of a SignatureCache.
struct CacheFile {
  // Nothing unless the file is whole and has this layout. Its revision may differ.
  static std::optional<CacheFile> View(MappedFile file, const CacheLayout& layout);

  std::optional<std::uint32_t> Find(PictureId picture) const;
  std::optional<std::uint32_t> FindUnchanged(PictureId picture, std::int64_t revision) const;
  SignatureView Part(const CacheLayout& layout, const CacheColumn& column, std::uint32_t row) const;

  MappedFile mapping;
  CacheHeader header;
  std::span<const PictureId> ids;
  std::span<const std::int64_t> revisions;  // Each picture's, or 0 if it is ahead of the index.
  std::span<const std::uint32_t> rows_by_id;
  // Only if it amends a base: the source of each row of the table, where the base's rows are
  // counted before its own, and the table's row for each source.
  std::span<const std::uint32_t> order;
  const TableRow* table_rows = nullptr;
  std::span<const std::uint64_t> present;  // FamilySets.
  RowVector steps;
  std::span<const std::uint16_t> sketch;
  const std::int8_t* values = nullptr;
  const std::uint8_t* memberships = nullptr;
  const CodewordSet* codeword_sets = nullptr;  // By slot and row.
  const std::int64_t* local_starts = nullptr;  // By row and slot, and one more for the end.
  const std::int8_t* local = nullptr;
};

}  // namespace akin
