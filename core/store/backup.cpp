#include "core/store/backup.h"

#include <fmt/core.h>

#include <fstream>
#include <nlohmann/json.hpp>

#include "core/base/json_paths.h"
#include "core/base/limited_input.h"
#include "core/base/text.h"
#include "core/platform/new_file.h"
#include "core/platform/process.h"
#include "core/store/descriptions.h"
#include "core/store/erasure.h"
#include "core/store/exclusions.h"
#include "core/store/filter/blocks.h"
#include "core/store/keywords/keyword_backup.h"
#include "core/store/missing_pictures.h"
#include "core/store/not_duplicates.h"
#include "core/store/paths.h"
#include "core/store/query.h"
#include "core/store/search_json.h"
#include "core/store/settings.h"

namespace akin {
namespace {

namespace fs = std::filesystem;
using nlohmann::json;

constexpr auto kBackupMark = "akin_backup";
constexpr int kBackupVersion = 1;

struct BackupLimits {
  std::size_t megabytes = 512;
  std::size_t values = 4'000'000;
};

// A file that begins as Akin's backups do is limited by the memory alone, as writing it was.
BackupLimits LimitsFor(const fs::path& file) {
  constexpr std::size_t kBytesOfValue = 64;
  const BackupLimits usual;
  std::string start(64, ' ');
  if (std::error_code ignored; fs::is_regular_file(file, ignored)) {
    std::ifstream(file).read(start.data(), std::ssize(start));
  }
  if (!start.contains(kBackupMark)) return usual;
  return {std::max<std::size_t>(usual.megabytes, MemorySize() / 2 >> 20),
          std::max<std::size_t>(usual.values, MemorySize() / kBytesOfValue)};
}

// Hashes are text, since many JSON tools round numbers of 64 bits.
json HashToJson(std::uint64_t hash) { return fmt::format("{:016x}", hash); }

std::uint64_t HashFromJson(const json& text) {
  return std::strtoull(text.get<std::string>().c_str(), nullptr, 16);
}

json IdentityToJson(const PictureIdentity& identity) {
  return {{"path", PathToJson(identity.path)},
          {"size", identity.size},
          {"file_hash", HashToJson(identity.file_hash)},
          {"fingerprint", HashToJson(identity.fingerprint)},
          {"taken", identity.taken}};
}

fs::path AbsolutePathFromJson(const json& text) {
  const fs::path path = PathFromJson(text.get<std::string>());
  if (!path.is_absolute()) throw Error(fmt::format("The path {} is not absolute.", path.string()));
  return TidyPath(path);
}

PictureIdentity IdentityFromJson(const json& object) {
  return {AbsolutePathFromJson(object.at("path")), object.at("size"),
          HashFromJson(object.at("file_hash")), HashFromJson(object.at("fingerprint")),
          object.at("taken")};
}

json FolderIdentityToJson(const FolderIdentity& identity) {
  json object = {{"inode", HashToJson(identity.stamp.inode)},
                 {"born", HashToJson(identity.stamp.born)},
                 {"sample", json::array()}};
  for (const std::uint64_t hash : identity.sample) object["sample"].push_back(HashToJson(hash));
  return object;
}

FolderIdentity FolderIdentityFromJson(const json& object) {
  FolderIdentity identity{{static_cast<std::int64_t>(HashFromJson(object.at("inode"))),
                           static_cast<std::int64_t>(HashFromJson(object.at("born")))}};
  for (const json& hash : object.at("sample")) identity.sample.insert(HashFromJson(hash));
  return identity;
}

// With what finds them again, since a backup is often restored where folders have other paths.
void ImportExclusions(Collection& collection, const json& backup) {
  const Coverage known(collection);
  const json identities = backup.value("exclusion_identities", json::object());
  for (const json& text : backup.at("exclusions")) {
    const fs::path folder = AbsolutePathFromJson(text);
    if (known.folders.contains(folder) || known.exclusions.contains(folder)) continue;
    const auto found = identities.find(text.get<std::string>());
    SaveExclusion(collection, folder,
                  found == identities.end() ? FolderIdentity() : FolderIdentityFromJson(*found));
  }
}

// A picture whose file has gone ranks by its thumbnail.
void DescribePictures(const Collection& collection, const SavedSearch& search, BackupKind kind,
                      json& pictures) {
  const auto add_thumbnail = [&](PictureId id, const Bytes& jpeg) {
    if (jpeg.empty()) return;
    pictures[std::to_string(id)]["thumbnail"] = ToBase64(std::string(jpeg.begin(), jpeg.end()));
  };
  for (const PictureId id : PicturesNamedIn(search)) {
    const std::optional<PictureIdentity> identity = LoadIdentity(collection, id);
    if (identity) pictures.emplace(std::to_string(id), IdentityToJson(*identity));
    add_thumbnail(id, LoadMissingThumbnail(collection, id));
  }
  if (kind == BackupKind::kAutomatic) return;
  for (const PictureId id : PicturesNamedIn({.history = {search.history[search.position]}})) {
    add_thumbnail(id, LoadThumbnail(collection, id));
  }
}

Bytes ThumbnailFromJson(const json& picture) {
  const std::string jpeg = FromBase64(picture.value("thumbnail", ""));
  return {jpeg.begin(), jpeg.end()};
}

// Where the name belongs to another search, this one becomes "name (2)". False if it is known.
bool ImportSearch(Collection& collection, SavedSearch search, const json& entry) {
  const std::string name = entry.at("name");
  const std::string history = HistoryToJson(search).dump();
  search.name = name;
  for (int number = 2;; ++number) {
    Query same(collection, "SELECT 1 FROM searches WHERE name IS nullif(?, '') AND history = ?",
               search.name, history);
    if (same.Next()) return false;
    if (!FindSearch(collection, search.name)) break;
    search.name = fmt::format("{} ({})", name, number);
  }
  const SearchId id = SaveSearch(collection, search);
  Execute(collection, "UPDATE searches SET changed = ?, is_current = ? WHERE id = ?",
          entry.at("changed").get<std::int64_t>(),
          entry.value("current", false) && !CurrentSearch(collection), id);
  return true;
}

std::size_t ImportSearches(Collection& collection, const json& backup) {
  std::map<std::string, PictureId> ids;
  for (const auto& [key, entry] : backup.at("pictures").items()) {
    ids[key] = FindOrAddMissing(collection, IdentityFromJson(entry), ThumbnailFromJson(entry));
  }
  ImportKeywords(collection, backup, [&](const std::string& key) { return ids[key]; });
  std::size_t added = 0;
  for (const json& entry : backup.at("searches")) {
    SavedSearch search = HistoryFromJson(entry.at("history"));
    ForEachExample(search, [&](Example& example) {
      // One that the backup does not describe gets 0, which is no picture's id.
      if (example.picture) example.picture = ids[std::to_string(*example.picture)];
    });
    added += ImportSearch(collection, std::move(search), entry) ? 1 : 0;
  }
  return added;
}

BackupSummary Import(Collection& collection, const json& backup) {
  BackupSummary summary;
  const Coverage before(collection);
  for (const json& folder : backup.at("folders")) {
    if (before.Of(AbsolutePathFromJson(folder)) == Coverage::Verdict::kExcluded) continue;
    Query add(collection, "INSERT OR IGNORE INTO folders (path) VALUES (?) RETURNING 1",
              AbsolutePathFromJson(folder));
    summary.folders += add.FirstInteger().value_or(0);
  }
  ImportExclusions(collection, backup);
  for (const auto& [key, value] : backup.at("settings").items()) {
    if (LoadSetting(collection, key)) continue;
    SaveSetting(collection, key,
                value.is_string() ? value.get<std::string>() : FromBase64(value.at("base64")));
  }
  std::set<FingerprintPair> not_duplicates;
  for (const json& pair : backup.value("not_duplicates", json::array())) {
    not_duplicates.insert(std::minmax({HashFromJson(pair.at(0)), HashFromJson(pair.at(1))}));
  }
  AddNotDuplicates(collection, not_duplicates);
  summary.searches = ImportSearches(collection, backup);
  return summary;
}

}  // namespace

json ReadBackup(const fs::path& file) {
  json backup;
  try {
    const BackupLimits limits = LimitsFor(file);
    backup = ParseJsonUpTo(ReadUpTo(file, limits.megabytes), limits.values);
  } catch (const Error& error) {
    throw Error(fmt::format("Cannot read {}: {}", file.string(), error.what()));
  }
  if (!backup.contains(kBackupMark) || !backup[kBackupMark].is_number()) {
    throw Error(fmt::format("{} is not an Akin backup, or is cut short.", file.string()));
  }
  if (backup[kBackupMark] > kBackupVersion) {
    throw Error(fmt::format("{} is from a newer version of Akin. Update Akin.", file.string()));
  }
  return backup;
}

json MakeBackup(const Collection& collection, BackupKind kind) {
  const ReadTransaction snapshot(collection);
  json backup = {{kBackupMark, kBackupVersion}, {"folders", json::array()},
                 {"exclusions", json::array()}, {"settings", json::object()},
                 {"searches", json::array()},   {"pictures", json::object()}};
  const Coverage coverage(collection);
  for (const fs::path& path : coverage.folders) backup["folders"].push_back(PathToJson(path));
  for (const auto& [path, identity] : LoadExclusions(collection)) {
    backup["exclusions"].push_back(PathToJson(path));
    backup["exclusion_identities"][PathToJson(path)] = FolderIdentityToJson(identity);
  }
  for (const auto& [key, value] : LoadSettings(collection)) {
    backup["settings"][key] = IsUtf8(value) ? json(value) : json{{"base64", ToBase64(value)}};
  }
  for (const auto& [first, second] : LoadNotDuplicates(collection)) {
    backup["not_duplicates"].push_back(json::array({HashToJson(first), HashToJson(second)}));
  }
  Query row(collection,
            "SELECT id, changed, is_current FROM searches "
            "WHERE name IS NOT NULL OR is_current AND ? ORDER BY id",
            kind == BackupKind::kExported);
  while (row.Next()) {
    const SavedSearch search = *LoadSearch(collection, row.Integer(0));
    DescribePictures(collection, search, kind, backup["pictures"]);
    backup["searches"].push_back({{"name", search.name},
                                  {"changed", row.Integer(1)},
                                  {"current", row.Integer(2) != 0},
                                  {"history", HistoryToJson(search)}});
  }
  ExportKeywords(collection, backup);
  for (const auto& [id, identity] : LoadEditedIdentities(collection)) {
    backup["pictures"].emplace(std::to_string(id), IdentityToJson(identity));
  }
  return backup;
}

std::string DumpBackup(const json& backup) {
  return backup.dump(-1, ' ', false, json::error_handler_t::replace) + '\n';
}

BackupSummary ExportBackup(const Collection& collection, const fs::path& file) {
  const json backup = MakeBackup(collection, BackupKind::kExported);
  WriteNewFile(file, DumpBackup(backup), 0600);
  return {backup["folders"].size(), backup["searches"].size()};
}

BackupSummary ImportBackup(Collection& collection, const fs::path& file) {
  return ImportBackup(collection, ReadBackup(file), file);
}

BackupSummary ImportBackup(Collection& collection, const json& backup, const fs::path& file) {
  WriteTransaction transaction(collection);
  try {
    const BackupSummary summary = Import(collection, backup);
    transaction.Commit();
    EraseExcludedPictures(collection, false);
    RefreshFilterBlocks(collection);
    return summary;
  } catch (const std::exception& error) {
    throw Error(fmt::format("Nothing was imported from {}: {}", file.string(), error.what()));
  }
}

void RestoreLostWork(Collection& collection, json backup) {
  WriteTransaction transaction(collection);
  for (const auto& [key, entry] : backup.at("pictures").items()) {
    if (const PictureId id = std::stoll(key); !LoadIdentity(collection, id)) {
      AddMissing(collection, id, IdentityFromJson(entry), ThumbnailFromJson(entry));
      Execute(collection, "UPDATE state SET last_picture = max(last_picture, ?)", id);
    }
  }
  std::erase_if(backup.at("searches").get_ref<json::array_t&>(), [&](const json& search) {
    return FindSearch(collection, search.at("name").get<std::string>()).has_value();
  });
  Import(collection, backup);
  transaction.Commit();
}

}  // namespace akin
