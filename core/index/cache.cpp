#include "core/index/cache.h"

#include <algorithm>
#include <ranges>
#include <system_error>

#include "core/index/cache_writer.h"
#include "core/index/sketch.h"
#include "core/platform/checksum_file.h"
#include "core/store/erasure.h"

namespace akin {
namespace {

std::optional<CacheFile> OpenCacheFile(const std::filesystem::path& path,
                                       const CacheLayout& layout) {
  constexpr std::size_t kAlwaysChecked = 8 << 20;  // About a millisecond.
  try {
    const MappedFile file(path);
    if (!MatchesChecksum(path, file, kAlwaysChecked)) return std::nullopt;
    return CacheFile::View(file, layout);
  } catch (const std::system_error&) {
    return std::nullopt;
  }
}

// A picture that changed after the index was published may have no signatures yet.
CacheContents AllPublishedPictures(const Collection& collection, std::int64_t revision) {
  CacheContents contents;
  Query row(collection,
            "SELECT id, iif(revision <= ?1, revision, 0) FROM pictures WHERE revision <= ?1 OR "
            "EXISTS (SELECT 1 FROM signatures WHERE picture = id AND segment IN "
            "(SELECT id FROM segments WHERE published)) ORDER BY fingerprint, id",
            revision);
  while (row.Next()) contents.Add(row.Integer(0), row.Integer(1));
  return contents;
}

// Nothing once more than a sixteenth of the base would be dead or amended.
std::optional<CacheContents> Amendment(const CacheContents& all, const CacheFile& base) {
  constexpr std::size_t kShareAmended = 16;
  CacheContents recent{.base = &base};
  for (const auto [id, revision] : std::views::zip(all.ids, all.revisions)) {
    const std::optional<std::uint32_t> row = base.FindUnchanged(id, revision);
    recent.order.push_back(row.value_or(base.ids.size() + recent.ids.size()));
    if (!row) recent.Add(id, revision);
  }
  const std::size_t dead = base.ids.size() + recent.ids.size() - all.ids.size();
  if (kShareAmended * (recent.ids.size() + dead) >= base.ids.size()) return std::nullopt;
  return recent;
}

}  // namespace

SignatureCache::SignatureCache(const Collection& collection, const CacheLayout& layout,
                               const Job& job) {
  const auto [base_path, recent_path] = CachePaths(collection);
  const std::optional<CacheFile> base = OpenCacheFile(base_path, layout);
  if (base) base_ = *base;
  if (base && base->header.revision == layout.revision) return;
  recent_ = OpenCacheFile(recent_path, layout);
  if (base && recent_ && recent_->header.Amends(base->header) &&
      recent_->header.revision == layout.revision) {
    return;
  }

  std::vector<CacheFile> outdated;
  const auto copy_from = [&](const std::filesystem::path& path, const auto& file) {
    // Damage must not pass on with the rows.
    if (file && MatchesChecksum(path, file->mapping, SIZE_MAX)) outdated.push_back(*file);
  };
  copy_from(recent_path, std::exchange(recent_, std::nullopt));
  const CacheContents all = AllPublishedPictures(collection, layout.revision);
  if (const auto amendment = base ? Amendment(all, base_) : std::nullopt) {
    recent_ = WriteCacheFile(recent_path, collection, layout, *amendment, outdated, job);
    return;
  }
  copy_from(base_path, base);
  RemoveWithChecksum(recent_path);
  base_ = WriteCacheFile(base_path, collection, layout, all, outdated, job);
}

std::optional<TableRow> SignatureCache::Find(PictureId picture) const {
  if (!recent_) return base_.Find(picture);
  if (const auto own = recent_->Find(picture)) return recent_->table_rows[base_.ids.size() + *own];
  const auto in_base = base_.Find(picture);
  if (!in_base || recent_->table_rows[*in_base] == kDeadRow) return std::nullopt;
  return recent_->table_rows[*in_base];
}

std::vector<float> SignatureCache::Scan(const RowVector& direction, std::size_t count) const {
  if (!recent_) return ScanSketch(base_.sketch, base_.steps, direction, count);
  const std::span order = recent_->order.first(count);
  const std::size_t in_base = base_.ids.size();
  std::size_t needed = 0;
  for (const std::size_t source : order) needed = source < in_base ? source + 1 : needed;
  const std::vector<float> of_base = ScanSketch(base_.sketch, base_.steps, direction, needed);
  const std::vector<float> of_recent =
      ScanSketch(recent_->sketch, recent_->steps, direction, recent_->ids.size());
  std::vector<float> scores(count);
  std::ranges::transform(order, scores.begin(), [&](std::size_t source) {
    return source < in_base ? of_base[source] : of_recent[source - in_base];
  });
  return scores;
}

std::array<std::filesystem::path, 2> CachePaths(const Collection& collection) {
  return CacheFiles(collection.File()).signatures;
}

}  // namespace akin
