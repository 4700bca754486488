#include "core/store/catalogue.h"

#include <fmt/core.h>

#include <algorithm>
#include <limits>

#include "core/store/filter/filter.h"
#include "core/store/paths.h"
#include "core/store/picture_rows.h"
#include "core/store/query.h"

namespace akin {
namespace {

namespace fs = std::filesystem;

const std::string kSelectPictures =
    "SELECT id, path, width, height, taken, size, fingerprint, offline, dated, modified, touched, "
    "date_precision FROM located_pictures ";

constexpr auto kSelectIds =
    "SELECT pictures.id FROM files CROSS JOIN pictures ON file = files.id WHERE ";
constexpr auto kInFolder = "directory IN (SELECT id FROM directories WHERE path >= ? AND path < ?)";

Picture ReadPicture(const Query& row) {
  return {.id = row.Integer(0),
          .path = row.View(1),
          .width = static_cast<int>(row.Integer(2)),
          .height = static_cast<int>(row.Integer(3)),
          .taken = std::chrono::local_seconds(std::chrono::seconds(row.Integer(4))),
          .file_size = row.Integer(5),
          .fingerprint = static_cast<std::uint64_t>(row.Integer(6)),
          .offline = row.Integer(7) != 0,
          .dated = row.Integer(8) != 0,
          .modified = row.Integer(9),
          .touched = row.Integer(10),
          .date_precision = static_cast<DateTaken::Precision>(row.Integer(11))};
}

// A picture that was reached through a link is stored under the link's path.
std::optional<PictureId> PictureBehindLink(const Collection& collection, const fs::path& real) {
  for (fs::path target = real; target.has_relative_path(); target = target.parent_path()) {
    Query links(collection, "SELECT path FROM links_and_mounts WHERE target = ?", target);
    for (const fs::path& link : links.Paths()) {
      const fs::path spelled = link.native() + real.native().substr(target.native().size());
      if (const std::optional<PictureId> id = PictureAt(collection, spelled)) return id;
    }
  }
  return std::nullopt;
}

}  // namespace

std::size_t CountPictures(const Collection& collection) {
  return *Query(collection, "SELECT count(*) FROM pictures").FirstInteger();
}

std::optional<Picture> LoadPicture(const Collection& collection, PictureId id) {
  return LoadPictures(collection, {&id, 1}).front();
}

std::vector<std::optional<Picture>> LoadPictures(const Collection& collection,
                                                 std::span<const PictureId> ids) {
  std::vector<std::optional<Picture>> pictures;
  Query row(collection, kSelectPictures + "WHERE id = ?");
  for (const PictureId id : ids) {
    pictures.push_back(row.Restart(id).Next() ? std::optional(ReadPicture(row)) : std::nullopt);
  }
  return pictures;
}

std::vector<Picture> LoadPictures(const Collection& collection) {
  std::vector<Picture> pictures;
  for (Query row(collection, kSelectPictures + "ORDER BY path"); row.Next();) {
    pictures.push_back(ReadPicture(row));
  }
  return pictures;
}

std::optional<PictureId> FindPicture(const Collection& collection, const fs::path& path) {
  if (path.empty()) return std::nullopt;
  if (const std::optional<PictureId> id = PictureAt(collection, TidyPath(path))) return id;
  std::error_code error;
  const fs::path real = fs::weakly_canonical(fs::absolute(path), error);
  if (error) return std::nullopt;
  if (const std::optional<PictureId> id = PictureAt(collection, real)) return id;
  return PictureBehindLink(collection, real);
}

std::vector<PictureId> PicturesPassing(const Collection& collection, const Filter& filter) {
  if (!filter.where.empty()) {
    const Filter limits{filter.folder, filter.first_day, filter.last_day};
    if (limits == Filter()) return PicturesWhere(collection, filter.where);
    std::vector<PictureId> pictures = PicturesPassing(collection, limits);
    KeepPassing(collection, filter.where, pictures);
    return pictures;
  }
  if (filter == Filter())
    return Query(collection, "SELECT id FROM pictures ORDER BY id").Integers();
  using Limits = std::numeric_limits<std::int64_t>;
  const auto start_of = [](std::chrono::local_days day) -> std::int64_t {
    return std::chrono::seconds(day.time_since_epoch()).count();
  };
  const std::int64_t begin = filter.first_day ? start_of(*filter.first_day) : Limits::min();
  const std::int64_t end =
      filter.last_day ? start_of(*filter.last_day + std::chrono::days(1)) : Limits::max();
  const std::string select = kSelectIds;
  std::vector<PictureId> pictures;
  if (filter.folder) {
    const fs::path folder = SpellFolder(collection, *filter.folder);
    pictures = Query(collection, select + kInFolder + " AND +taken >= ? AND +taken < ?",
                     Blob{DirectoryKey(folder)}, Blob{DirectoryKeyEnd(folder)}, begin, end)
                   .Integers();
  } else {
    pictures = Query(collection, select + "taken >= ? AND taken < ?", begin, end).Integers();
  }
  std::ranges::sort(pictures);
  return pictures;
}

Filter ResolveFilter(const Collection& collection, Filter filter) {
  if (!filter.folder) return filter;
  filter.folder = SpellFolder(collection, *filter.folder);
  if (PicturesPassing(collection, {.folder = filter.folder}).empty()) {
    throw Error(fmt::format("The collection has no pictures in {}.", filter.folder->string()));
  }
  return filter;
}

std::vector<PictureId> BrowsePictures(const Collection& collection, const BrowseOptions& options) {
  const std::string order =
      options.order == PictureOrder::kDate ? "taken, sort_key, directory" : "sort_key, directory";
  std::vector<PictureId> pictures =
      options.folder
          ? Query(collection, fmt::format("{}{} ORDER BY {}", kSelectIds, kInFolder, order),
                  Blob{DirectoryKey(*options.folder)}, Blob{DirectoryKeyEnd(*options.folder)})
                .Integers()
          : Query(collection, fmt::format("{}1 ORDER BY {}", kSelectIds, order)).Integers();
  KeepPassing(collection, options.where, pictures);
  return pictures;
}

std::vector<Subfolder> ListSubfolders(const Collection& collection) {
  std::vector<Subfolder> folders;
  Query row(collection,
            "SELECT path, (SELECT count(*) FROM files WHERE directory = directories.id) "
            "FROM directories ORDER BY path");
  while (row.Next()) {
    const std::size_t count = row.Integer(1);
    if (count > 0) folders.push_back({fs::path(row.View(0)).parent_path(), count});
  }
  return folders;
}

std::vector<SkippedFile> ListSkipped(const Collection& collection) {
  std::vector<SkippedFile> skipped;
  Query row(collection,
            "SELECT path || name, reason FROM skipped JOIN directories ON id = directory "
            "WHERE reason != '' ORDER BY 1");
  while (row.Next()) skipped.push_back({TidyPath(row.View(0)), row.Text(1)});
  return skipped;
}

}  // namespace akin
