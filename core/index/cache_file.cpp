#include "core/index/cache_file.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <xxhash.h>

#include <algorithm>
#include <array>
#include <numeric>
#include <system_error>

#include "core/index/sketch.h"
#include "core/index/table.h"
#include "core/store/query.h"

namespace akin {
namespace {

using Eigen::Index;

constexpr std::int64_t kCacheFormat = 1;

std::uint64_t CacheKey(const Generation& generation) {
  const std::array parts = {kCacheFormat, generation.id, generation.stamp};
  return XXH3_64bits(parts.data(), sizeof parts);
}

template <typename T>
void WriteAt(const Descriptor& file, std::int64_t at, const T* data, std::int64_t count) {
  const std::int64_t size = count * static_cast<std::int64_t>(sizeof(T));
  errno = ENOSPC;  // A short write sets none.
  if (pwrite(file.Number(), data, size, at) != size) {
    throw std::system_error(errno, std::generic_category(), "Cannot write the search cache");
  }
}

struct CachedPicture {
  PictureId id = 0;
  std::int64_t signature = 0;  // Its rowid.
  std::int64_t learned = 0;
};

std::vector<CachedPicture> PicturesToCache(const Collection& collection,
                                           const Generation& generation) {
  Query select(collection,
               "SELECT p.id, s.rowid, s.learned FROM pictures p CROSS JOIN signatures s "
               "INDEXED BY signature_revisions ON s.generation = ? AND s.picture = p.id "
               "ORDER BY p.fingerprint, p.id",
               generation.id);
  std::vector<CachedPicture> pictures;
  while (select.Next()) {
    pictures.push_back({select.Integer(0), select.Integer(1), select.Integer(2)});
  }
  return pictures;
}

void WriteIds(const Descriptor& file, const CacheSections& at,
              std::span<const CachedPicture> pictures) {
  std::vector<PictureId> ids;
  for (const CachedPicture& picture : pictures) ids.push_back(picture.id);
  std::vector<TableRow> rows(ids.size());
  std::iota(rows.begin(), rows.end(), 0);
  std::ranges::sort(rows, {}, [&](TableRow row) { return ids[row]; });
  WriteAt(file, at.ids, ids.data(), std::ssize(ids));
  WriteAt(file, at.rows_by_id, rows.data(), std::ssize(rows));
}

CacheFile WriteCache(Descriptor file, const Collection& collection, const Generation& generation,
                     const SignatureShape& shape, const Job& job) {
  if (!file)
    throw std::system_error(errno, std::generic_category(), "Cannot make the search cache");
  const ReadTransaction snapshot(collection);
  const std::vector<CachedPicture> pictures = PicturesToCache(collection, generation);
  CacheHeader header{.key = CacheKey(generation), .rows = std::ssize(pictures), .learned = -1};
  for (const CachedPicture& picture : pictures) header.learned &= picture.learned;
  const CacheSections at(header, shape);
  WriteIds(file, at, pictures);

  Query select(collection, "SELECT data FROM signatures WHERE rowid = ?");
  RowVector steps = RowVector::Ones(shape.values);
  for (Index first = 0; first < header.rows; first += kTileRows) {
    job.Report(Stage::kEncoding, first, header.rows);
    const Index count = std::min(kTileRows, header.rows - first);
    Rows<std::int8_t> values(count, shape.values);
    Rows<std::uint8_t> memberships(count, shape.codewords);
    std::vector<std::int8_t> regions;
    std::vector<std::uint32_t> region_ends;
    const std::int64_t regions_at = at.regions + header.regions * shape.region_values;
    for (Index i = 0; i < count; ++i) {
      select.Restart(pictures[first + i].signature).Next();
      const Bytes data = select.Data(0);
      const SignatureView signature(data, shape);
      values.row(i) = signature.Values();
      memberships.row(i) = signature.Memberships();
      const auto own = signature.Regions();
      regions.insert(regions.end(), own.data(), own.data() + own.size());
      region_ends.push_back(header.regions += own.rows());
    }
    if (first == 0) steps = SketchSteps(values);
    const std::vector<std::uint16_t> tile = SketchTile(values, steps);
    WriteAt(file, at.sketch + first * shape.values / 2, tile.data(), std::ssize(tile));
    WriteAt(file, at.values + first * shape.values, values.data(), values.size());
    WriteAt(file, at.memberships + first * shape.codewords, memberships.data(), memberships.size());
    WriteAt(file, at.region_ends + first * 4, region_ends.data(), count);
    WriteAt(file, regions_at, regions.data(), std::ssize(regions));
  }
  WriteAt(file, at.steps, steps.data(), steps.size());
  fdatasync(file.Number());
  WriteAt(file, 0, &header, 1);
  return {std::move(file), header};
}

}  // namespace

CacheSections::CacheSections(const CacheHeader& header, const SignatureShape& shape) {
  end = sizeof header;
  const auto place = [&](std::int64_t bytes) {
    const std::int64_t start = (end + 63) / 64 * 64;
    end = start + bytes;
    return start;
  };
  ids = place(8 * header.rows);
  rows_by_id = place(4 * header.rows);
  region_ends = place(4 * header.rows);
  steps = place(4 * shape.values);
  sketch = place((header.rows + kTileRows - 1) / kTileRows * kTileRows * shape.values / 2);
  values = place(header.rows * shape.values);
  memberships = place(header.rows * shape.codewords);
  regions = place(header.regions * shape.region_values);
}

std::filesystem::path CachePath(const Collection& collection) {
  return std::filesystem::path(collection.File()) += ".cache";
}

CacheFile OpenOrWriteCache(const Collection& collection, const Generation& generation,
                           const SignatureShape& shape, const Job& job) {
  const std::filesystem::path path = CachePath(collection);
  CacheFile cache{Descriptor(open(path.c_str(), O_RDONLY | O_CLOEXEC))};
  if (pread(cache.file.Number(), &cache.header, sizeof cache.header, 0) == sizeof cache.header &&
      cache.header.key == CacheKey(generation) &&
      lseek(cache.file.Number(), 0, SEEK_END) == CacheSections(cache.header, shape).end) {
    return cache;
  }
  try {
    unlink(path.c_str());  // Those who have the old file mapped keep it.
    return WriteCache(Descriptor(open(path.c_str(), O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, 0600)),
                      collection, generation, shape, job);
  } catch (const std::system_error&) {  // The disk is full or read-only.
    unlink(path.c_str());
    return WriteCache(Descriptor(memfd_create("akin-cache", MFD_CLOEXEC)), collection, generation,
                      shape, job);
  }
}

}  // namespace akin
