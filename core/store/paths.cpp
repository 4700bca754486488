#include "core/store/paths.h"

#include <strings.h>

#include <algorithm>
#include <array>

#include "core/store/query.h"

namespace akin {

namespace fs = std::filesystem;

fs::path TidyPath(const fs::path& path) {
  if (path.empty()) throw Error("A path is empty.");
  const fs::path normal = fs::absolute(path).lexically_normal();
  return normal.has_filename() ? normal : normal.parent_path();
}

std::string DirectoryKey(const fs::path& folder) {
  return folder.native().ends_with('/') ? folder.native() : folder.native() + '/';
}

std::string DirectoryKeyEnd(const fs::path& folder) {
  std::string key = DirectoryKey(folder);
  ++key.back();
  return key;
}

bool IsWithin(std::string_view path, const fs::path& folder) {
  return path == folder.native() || path.starts_with(DirectoryKey(folder));
}

std::string DisplacedKey(std::string_view key, std::int64_t volume) {
  key.remove_suffix(1);
  return std::string(key).append(kDisplacedMark) + std::to_string(volume) + ")/";
}

bool IsDisplaced(std::string_view key) {
  return key.size() > 1 && key.substr(key.rfind('/', key.size() - 2)).starts_with(kDisplacedMark);
}

std::string OwnKey(std::string_view key) {
  return std::string(IsDisplaced(key) ? key.substr(0, key.rfind(kDisplacedMark) + 1) : key);
}

fs::path SpellFolder(const Collection& collection, const fs::path& folder) {
  fs::path tidy = TidyPath(folder);
  Query known(collection,
              "SELECT 1 FROM folders WHERE path = ?1 UNION ALL "
              "SELECT 1 FROM exclusions WHERE path = ?1 UNION ALL "
              "SELECT 1 FROM directories WHERE path >= ?2 AND path < ?3",
              tidy, Blob{DirectoryKey(tidy)}, Blob{DirectoryKeyEnd(tidy)});
  if (known.Next()) return tidy;
  std::error_code error;
  const fs::path real = fs::weakly_canonical(fs::absolute(folder), error);
  return error ? tidy : TidyPath(real);
}

bool IsPassedOver(std::string_view folder, std::string_view name) {
  using Names = std::initializer_list<std::string_view>;
  const auto ends_with = [](std::string_view text, Names endings) {
    return std::ranges::any_of(endings, [&](std::string_view ending) {
      return text.size() >= ending.size() &&
             strncasecmp(&text[text.size() - ending.size()], ending.data(), ending.size()) == 0;
    });
  };
  const auto is = [&](Names names) {
    return std::ranges::any_of(names, [&](std::string_view other) {
      return name.size() == other.size() && ends_with(name, {other});
    });
  };
  // The libraries of Apple's programs and of Capture One hold previews beside the originals.
  if (ends_with(folder, {".photoslibrary", ".photolibrary", ".migratedphotolibrary", ".aplibrary",
                         ".migratedaplibrary", ".cocatalog"})) {
    return !is({"originals", "masters"});
  }
  if (ends_with(folder, {"/CaptureOne", "/Library"}) && is({"Cache", "Caches"})) return true;
  return name.starts_with('.') ||
         ends_with(name, {"~", ".lrdata", ".lrcat-data", ".thm", ".part", ".crdownload"}) ||
         is({"@eaDir", "#recycle", "#snapshot", "@Recycle", "@Recently-Snapshot", "@__thumb",
             "$RECYCLE.BIN", "RECYCLER", "System Volume Information", "Network Trash Folder",
             "lost+found", "__MACOSX", "iPod Photo Cache", "INetCache", "Temporary Internet Files",
             "Cache_Data", "cache2"});
}

Coverage::Coverage(const Collection& collection) {
  for (Query row(collection, "SELECT path FROM folders"); row.Next();) folders.emplace(row.View(0));
  for (Query row(collection, "SELECT path FROM exclusions"); row.Next();) {
    exclusions.emplace(row.View(0));
  }
}

Coverage::Verdict Coverage::Of(fs::path path) const {
  for (;; path = path.parent_path()) {
    if (folders.contains(path)) return Verdict::kCovered;
    if (exclusions.contains(path)) return Verdict::kExcluded;
    if (!path.has_relative_path() ||
        IsPassedOver(path.parent_path().native(), path.filename().native())) {
      return Verdict::kOutside;
    }
  }
}

}  // namespace akin
