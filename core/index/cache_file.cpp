#include "core/index/cache_file.h"

#include <xxhash.h>

#include <algorithm>
#include <cstring>

#include "core/index/sketch.h"

namespace akin {

void CacheLayout::Add(const IndexSegment& segment, const Encoder& encoder) {
  constexpr std::int64_t kCacheFormat = 4;
  const SignatureShape shape = encoder.Shape();
  columns.push_back({segment.family, segment.id, shape, values, codewords, local_slots,
                     segment.IsCurrent() ? encoder.local : nullptr});
  values += shape.values;
  codewords += shape.codewords;
  local_slots += shape.local_values > 0 ? 1 : 0;
  const std::array<std::int64_t, 4> parts = {
      kCacheFormat, static_cast<std::int64_t>(segment.family), segment.id, segment.trained_at};
  key = XXH3_64bits_withSeed(parts.data(), sizeof parts, key);
}

CacheSections::CacheSections(const CacheHeader& header, const CacheLayout& layout) {
  const auto place = [&](std::int64_t bytes) {
    const std::int64_t start = (end + 63) / 64 * 64;
    end = start + bytes;
    return start;
  };
  const std::int64_t rows = header.rows;
  ids = place(8 * rows);
  revisions = place(8 * rows);
  rows_by_id = place(4 * rows);
  order = place(4 * header.table_size);
  table_rows = place(header.table_size > 0 ? 4 * (header.base_rows + rows) : 0);
  present = place(8 * rows);
  steps = place(4 * layout.values);
  sketch = place((rows + kTileRows - 1) / kTileRows * kTileRows * layout.values / 2);
  values = place(rows * layout.values);
  memberships = place(rows * layout.codewords);
  codeword_sets = place(rows * layout.local_slots * std::int64_t{sizeof(CodewordSet)});
  local_starts = place(8 * (rows * layout.local_slots + 1));
  local = end;
  end += header.local_bytes;
}

std::optional<CacheFile> CacheFile::View(MappedFile file, const CacheLayout& layout) {
  const std::string_view content = file.Content();
  CacheFile view{std::move(file)};
  if (content.size() < sizeof view.header) return std::nullopt;
  std::memcpy(&view.header, content.data(), sizeof view.header);
  if (view.header.key != layout.key) return std::nullopt;
  const CacheSections at(view.header, layout);
  if (at.end != std::ssize(content)) return std::nullopt;
  const auto rows = static_cast<std::size_t>(view.header.rows);
  const char* start = content.data();
  view.ids = {reinterpret_cast<const PictureId*>(start + at.ids), rows};
  view.revisions = {reinterpret_cast<const std::int64_t*>(start + at.revisions), rows};
  view.rows_by_id = {reinterpret_cast<const std::uint32_t*>(start + at.rows_by_id), rows};
  view.order = {reinterpret_cast<const std::uint32_t*>(start + at.order),
                static_cast<std::size_t>(view.header.table_size)};
  view.table_rows = reinterpret_cast<const TableRow*>(start + at.table_rows);
  view.present = {reinterpret_cast<const std::uint64_t*>(start + at.present), rows};
  view.steps = RowVector::Map(reinterpret_cast<const float*>(start + at.steps), layout.values);
  view.sketch = {reinterpret_cast<const std::uint16_t*>(start + at.sketch),
                 reinterpret_cast<const std::uint16_t*>(start + at.values)};
  view.values = reinterpret_cast<const std::int8_t*>(start + at.values);
  view.memberships = reinterpret_cast<const std::uint8_t*>(start + at.memberships);
  view.codeword_sets = reinterpret_cast<const CodewordSet*>(start + at.codeword_sets);
  view.local_starts = reinterpret_cast<const std::int64_t*>(start + at.local_starts);
  view.local = reinterpret_cast<const std::int8_t*>(start + at.local);
  return view;
}

std::optional<std::uint32_t> CacheFile::Find(PictureId picture) const {
  const auto found = std::ranges::lower_bound(rows_by_id, picture, {},
                                              [&](std::uint32_t row) { return ids[row]; });
  if (found == rows_by_id.end() || ids[*found] != picture) return std::nullopt;
  return *found;
}

std::optional<std::uint32_t> CacheFile::FindUnchanged(PictureId picture,
                                                      std::int64_t revision) const {
  const std::optional<std::uint32_t> row = Find(picture);
  return row && revision != 0 && revisions[*row] == revision ? row : std::nullopt;
}

SignatureView CacheFile::Part(const CacheLayout& layout, const CacheColumn& column,
                              std::uint32_t row) const {
  const SignatureShape& shape = column.shape;
  const std::int64_t* starts = local_starts + row * layout.local_slots + column.local_slot;
  const bool has_local = shape.local_values > 0;
  return {{values + row * layout.values + column.first_value, 1, shape.values},
          {memberships + row * layout.codewords + column.first_codeword, 1, shape.codewords},
          {has_local ? local + starts[0] : nullptr,
           has_local ? (starts[1] - starts[0]) / shape.local_values : 0, shape.local_values}};
}

}  // namespace akin
