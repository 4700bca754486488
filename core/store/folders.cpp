#include "core/store/folders.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/store/erasure.h"
#include "core/store/exclusions.h"
#include "core/store/index_lock.h"
#include "core/store/paths.h"
#include "core/store/picture_rows.h"
#include "core/store/query.h"
#include "core/store/saved_searches.h"

namespace akin {
namespace {

namespace fs = std::filesystem;

// The rest of a statement about a folder and all below it, given the arguments below.
const std::string kAtOrBelow = " WHERE (path = ?1 OR path >= ?2 AND path < ?3)";

template <typename... More>
Query AtOrBelow(const Collection& collection, const std::string& sql, const fs::path& folder,
                const More&... more) {
  return {collection, sql, folder, Blob{DirectoryKey(folder)}, Blob{DirectoryKeyEnd(folder)},
          more...};
}

// Forgets what lies in the folder and is no longer covered. Returns how many pictures left.
std::size_t DropUncovered(Collection& collection, const fs::path& folder,
                          const Coverage& coverage) {
  const auto uncovered = [&](const std::string& table) {
    std::vector<fs::path> paths =
        AtOrBelow(collection, "SELECT path FROM " + table + kAtOrBelow, folder).Paths();
    std::erase_if(paths, [&](const fs::path& path) {
      return coverage.Of(TidyPath(path)) == Coverage::Verdict::kCovered;
    });
    return paths;
  };
  std::vector<PictureId> pictures;
  Query in_directory(collection, "SELECT id FROM located_pictures WHERE directory_path = ?");
  for (const fs::path& directory : uncovered("directories")) {
    std::ranges::copy(in_directory.Restart(directory).Integers(), std::back_inserter(pictures));
  }
  // Deleting rows moves their neighbours, which may leave copies of those in unused parts of pages.
  WriteTransaction erasing(collection);
  Query erase(collection, "UPDATE thumbnails SET jpeg = zeroblob(length(jpeg)) WHERE picture = ?");
  for (const PictureId id : pictures) {
    if (coverage.Of(folder) == Coverage::Verdict::kExcluded) erase.Restart(id).Run();
  }
  erasing.Commit();
  RemovePictures(collection, pictures);
  WriteTransaction transaction(collection);
  for (const std::string table : {"directories", "links_and_mounts"}) {
    Query remove(collection, "DELETE FROM " + table + " WHERE path = ?");
    for (const fs::path& path : uncovered(table)) remove.Restart(path).Run();
  }
  transaction.Commit();
  return pictures.size();
}

void RequireFolder(const fs::path& folder) {
  std::error_code error;
  if (fs::is_directory(folder, error)) return;
  throw Error(error
                  ? fmt::format("Cannot open the folder {}: {}.", folder.string(), error.message())
                  : fmt::format("{} is not a folder.", folder.string()));
}

}  // namespace

bool HoldsItsPictures(const Collection& collection, const fs::path& from, const fs::path& to) {
  Query row = AtOrBelow(collection,
                        "SELECT path, size FROM located_pictures WHERE directory IN (SELECT id "
                        "FROM directories" +
                            kAtOrBelow + ") ORDER BY fingerprint LIMIT 1000",
                        from);
  if (!row.Next()) return true;
  do {
    std::error_code error;
    const fs::path moved = to / row.View(0).substr(DirectoryKey(from).size());
    if (std::cmp_equal(fs::file_size(moved, error), row.Integer(1))) return true;
  } while (row.Next());
  return false;
}

void MergeDirectory(Collection& collection, const fs::path& from_key, const fs::path& to_key) {
  const std::int64_t from = DirectoryId(collection, from_key);
  const std::int64_t to = DirectoryId(collection, to_key);
  RemovePictures(collection,
                 Query(collection,
                       "SELECT id FROM located_pictures WHERE directory = ? AND name IN "
                       "(SELECT name FROM files WHERE directory = ?)",
                       to, from)
                     .Integers());
  Execute(collection, "UPDATE files SET directory = ?, inode = 0 WHERE directory = ?", to, from);
  Execute(collection, "UPDATE OR IGNORE skipped SET directory = ? WHERE directory = ?", to, from);
  Execute(collection, "DELETE FROM directories WHERE id = ?", from);
}

std::vector<Folder> ListFolders(const Collection& collection) {
  std::vector<Folder> folders;
  for (Query row(collection, "SELECT path, offline FROM folders ORDER BY path"); row.Next();) {
    Query count =
        AtOrBelow(collection,
                  "SELECT count(*) FROM files WHERE directory IN (SELECT id FROM directories" +
                      kAtOrBelow + ")",
                  row.View(0));
    folders.push_back(
        {row.View(0), row.Integer(1) != 0, static_cast<std::size_t>(*count.FirstInteger())});
  }
  return folders;
}

std::vector<fs::path> ListLinkedFolders(const Collection& collection) {
  return Query(collection,
               "SELECT path FROM links_and_mounts AS link WHERE length(target) > 0 AND EXISTS "
               "(SELECT 1 FROM directories WHERE path >= CAST(link.path || '/' AS BLOB) "
               "AND path < CAST(link.path || '0' AS BLOB))")
      .Paths();
}

std::vector<fs::path> ListExclusions(const Collection& collection) {
  return Query(collection, "SELECT path FROM exclusions ORDER BY path").Paths();
}

bool HoldsPictures(const Collection& collection, const fs::path& folder) {
  return Query(collection,
               "SELECT 1 FROM located_pictures WHERE directory_path >= ? AND directory_path < ?",
               Blob{DirectoryKey(folder)}, Blob{DirectoryKeyEnd(folder)})
      .Next();
}

fs::path ResolveFolder(const fs::path& folder) {
  RequireFolder(TidyPath(folder));
  return fs::canonical(folder);
}

void AddResolvedFolder(Collection& collection, const fs::path& folder) {
  if (Coverage(collection).Of(folder) == Coverage::Verdict::kExcluded) {
    throw Error(fmt::format("{} is excluded. Include it first.", folder.string()));
  }
  Execute(collection, "INSERT OR IGNORE INTO folders (path) VALUES (?)", folder);
}

void AddFolder(Collection& collection, const fs::path& folder) {
  if (Coverage(collection).folders.contains(TidyPath(folder))) return;
  AddResolvedFolder(collection, ResolveFolder(folder));
}

std::size_t RemoveFolder(Collection& collection, const fs::path& folder) {
  const IndexLock lock(collection);
  const fs::path path = SpellFolder(collection, folder);
  Coverage coverage(collection);
  if (coverage.folders.erase(path) == 0) {
    throw Error(fmt::format(coverage.Of(path) == Coverage::Verdict::kCovered
                                ? fmt::runtime("{} is part of another folder. Exclude it instead.")
                                : fmt::runtime("{} is not one of the collection's folders."),
                            path.string()));
  }
  const std::size_t removed = DropUncovered(collection, path, coverage);
  Execute(collection, "DELETE FROM folders WHERE path = ?", path);
  EmptyLog(collection);
  RemoveCaches(collection.File());
  return removed;
}

void RelocateFolder(Collection& collection, const fs::path& from, const fs::path& to) {
  const IndexLock lock(collection);
  const fs::path former = SpellFolder(collection, from);
  const fs::path present = ResolveFolder(to);
  if (!Coverage(collection).folders.contains(former)) {
    throw Error(fmt::format("{} is not one of the collection's folders.", former.string()));
  }
  if (former == present) return;
  if (!HoldsItsPictures(collection, former, present)) {
    throw Error(
        fmt::format("None of the pictures of {} is in {}. Choose the folder that has "
                    "taken its place.",
                    former.string(), present.string()));
  }
  const auto relocated = [&](const fs::path& path) -> fs::path {
    return path == former
               ? present.native()
               : DirectoryKey(present) + path.native().substr(DirectoryKey(former).size());
  };
  // One folder may lie in the other. In this order, no path moves onto one that has yet to move.
  const std::string order =
      IsWithin(present.native(), former) ? " ORDER BY length(path) DESC" : " ORDER BY length(path)";
  const auto paths_in = [&](const std::string& table) {
    return AtOrBelow(collection, "SELECT path FROM " + table + kAtOrBelow + order, former).Paths();
  };
  WriteTransaction transaction(collection);
  for (const fs::path& key : paths_in("directories")) {
    if (!IsDisplaced(key.native())) MergeDirectory(collection, key, relocated(key));
  }
  for (const std::string table : {"folders", "exclusions", "links_and_mounts"}) {
    Query move(collection, "UPDATE OR REPLACE " + table + " SET path = ? WHERE path = ?");
    for (const fs::path& path : paths_in(table)) move.Restart(relocated(path), path).Run();
  }
  MoveSearchFolders(collection, [&](fs::path& folder) {
    if (IsWithin(folder.native(), former)) folder = relocated(folder);
  });
  AtOrBelow(collection, "UPDATE folders SET offline = 0" + kAtOrBelow, present).Run();
  transaction.Commit();
}

std::size_t ExcludeFolder(Collection& collection, const fs::path& folder) {
  const IndexLock lock(collection);
  const fs::path path = SpellFolder(collection, folder);
  Coverage coverage(collection);
  if (coverage.folders.contains(path)) {
    throw Error(
        fmt::format("{} is one of the collection's folders. Remove it instead.", path.string()));
  }
  if (coverage.Of(path) == Coverage::Verdict::kOutside) {
    throw Error(fmt::format("{} is not indexed as part of any of the collection's folders.",
                            path.string()));
  }
  if (!AtOrBelow(collection, "SELECT 1 FROM directories" + kAtOrBelow, path).Next()) {
    RequireFolder(path);
  }
  coverage.exclusions.insert(path);
  Execute(collection, "INSERT OR IGNORE INTO exclusions (path) VALUES (?)", path);
  if (const auto identity = IdentifyFolder(path)) SaveExclusion(collection, path, *identity);
  const std::size_t removed = DropUncovered(collection, path, coverage);
  EraseExcludedPictures(collection, true);
  return removed;
}

void IncludeFolder(Collection& collection, const fs::path& folder) {
  const fs::path path = SpellFolder(collection, folder);
  WriteTransaction transaction(collection);
  const std::map<fs::path, FolderIdentity> exclusions = LoadExclusions(collection);
  if (!exclusions.contains(path)) throw Error(fmt::format("{} is not excluded.", path.string()));
  // The exclusion of its original, or of a copy, must not find it again.
  for (const auto& [other, identity] : exclusions) {
    if (identity.HasSameEntries(exclusions.at(path))) SaveExclusion(collection, other, {});
  }
  Execute(collection, "DELETE FROM exclusions WHERE path = ?", path);
  transaction.Commit();
}

}  // namespace akin
