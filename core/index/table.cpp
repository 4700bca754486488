#include "core/index/table.h"

#include <sys/mman.h>

#include <algorithm>
#include <system_error>

#include "core/base/vectorise.h"
#include "core/index/cache_file.h"
#include "core/index/sketch.h"

namespace akin {
namespace {

AKIN_VECTORISED void Widen(const std::int8_t* __restrict bytes, Eigen::Index count,
                           float* __restrict values) {
  for (Eigen::Index i = 0; i < count; ++i) values[i] = bytes[i] * (1 / kSignatureScale);
}

}  // namespace

SignatureTable::SignatureTable(const Collection& collection, const Generation& generation,
                               const SignatureShape& shape, const Job& job)
    : shape_(shape) {
  const CacheFile cache = OpenOrWriteCache(collection, generation, shape, job);
  const CacheSections at(cache.header, shape);
  void* start = mmap(nullptr, at.end, PROT_READ, MAP_SHARED, cache.file.Number(), 0);
  if (start == MAP_FAILED) {
    throw std::system_error(errno, std::generic_category(), "Cannot map the search cache");
  }
  mapping_.reset(start, [size = at.end](void* mapped) { munmap(mapped, size); });

  const auto* bytes = static_cast<const std::uint8_t*>(start);
  const auto rows = static_cast<std::size_t>(cache.header.rows);
  learned_ = cache.header.learned;
  ids_ = {reinterpret_cast<const PictureId*>(bytes + at.ids), rows};
  rows_by_id_ = {reinterpret_cast<const TableRow*>(bytes + at.rows_by_id), rows};
  region_ends_ = {reinterpret_cast<const std::uint32_t*>(bytes + at.region_ends), rows};
  steps_ = RowVector::Map(reinterpret_cast<const float*>(bytes + at.steps), shape.values);
  sketch_ = {reinterpret_cast<const std::uint16_t*>(bytes + at.sketch),
             reinterpret_cast<const std::uint16_t*>(bytes + at.values)};
  values_ = reinterpret_cast<const std::int8_t*>(bytes + at.values);
  memberships_ = bytes + at.memberships;
  regions_ = reinterpret_cast<const std::int8_t*>(bytes + at.regions);
}

std::optional<TableRow> SignatureTable::Find(PictureId picture) const {
  const auto found =
      std::ranges::lower_bound(rows_by_id_, picture, {}, [&](TableRow row) { return ids_[row]; });
  if (found == rows_by_id_.end() || ids_[*found] != picture) return std::nullopt;
  return *found;
}

Matrix SignatureTable::Values(std::span<const TableRow> rows) const {
  Matrix values(std::ssize(rows), shape_.values);
  for (Eigen::Index i = 0; i < values.rows(); ++i) {
    Widen(values_ + rows[i] * shape_.values, shape_.values, &values(i, 0));
  }
  return values;
}

RowsView<std::uint8_t> SignatureTable::Memberships() const {
  return {memberships_, std::ssize(ids_), shape_.codewords};
}

RowsView<std::int8_t> SignatureTable::Regions(TableRow row) const {
  const Eigen::Index first = row == 0 ? 0 : region_ends_[row - 1];
  return {regions_ + first * shape_.region_values, region_ends_[row] - first, shape_.region_values};
}

std::vector<std::int16_t> SignatureTable::Scan(const RowVector& direction) const {
  std::vector<std::int16_t> scores = ScanSketch(sketch_, steps_, direction);
  scores.resize(Size());
  return scores;
}

void RemoveSignatureCache(const Collection& collection) {
  std::filesystem::remove(CachePath(collection));
}

}  // namespace akin
