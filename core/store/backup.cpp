#include "core/store/backup.h"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "core/base/json_paths.h"
#include "core/base/text.h"
#include "core/platform/new_file.h"
#include "core/store/descriptions.h"
#include "core/store/erasure.h"
#include "core/store/exclusions.h"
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
void ImportExclusions(Collection& collection, const BackupFile& backup) {
  const Coverage known(collection);
  std::map<std::string, FolderIdentity> identities;
  backup.ForEach("exclusion_identities", [&](const std::string& path, const json& entry) {
    identities[path] = FolderIdentityFromJson(entry);
  });
  backup.ForEach("exclusions", [&](const std::string&, const json& text) {
    const fs::path folder = AbsolutePathFromJson(text);
    if (known.folders.contains(folder) || known.exclusions.contains(folder)) return;
    SaveExclusion(collection, folder, identities[text.get<std::string>()]);
  });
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

enum class TakenNames { kNumber, kPassOver };

std::size_t ImportPicturesAndSearches(Collection& collection, const BackupFile& backup,
                                      TakenNames taken) {
  std::map<std::string, PictureId> ids;
  backup.ForEach("pictures", [&](const std::string& key, const json& entry) {
    ids[key] = FindOrAddMissing(collection, IdentityFromJson(entry), ThumbnailFromJson(entry));
  });
  // One that the backup does not describe gets 0, which is no picture's id.
  const auto id_of = [&](const std::string& key) { return ids.contains(key) ? ids[key] : 0; };
  ImportKeywords(collection, backup, id_of);
  std::size_t added = 0;
  backup.ForEach("searches", [&](const std::string&, const json& entry) {
    if (taken == TakenNames::kPassOver &&
        FindSearch(collection, entry.at("name").get<std::string>())) {
      return;
    }
    SavedSearch search = HistoryFromJson(entry.at("history"));
    ForEachExample(search, [&](Example& example) {
      if (example.picture) example.picture = id_of(std::to_string(*example.picture));
    });
    added += ImportSearch(collection, std::move(search), entry) ? 1 : 0;
  });
  return added;
}

BackupSummary Import(Collection& collection, const BackupFile& backup, TakenNames taken) {
  for (const char* section : {"folders", "exclusions", "settings", "pictures", "searches"}) {
    if (!backup.Has(section)) throw Error(fmt::format("It lacks its {}.", section));
  }
  BackupSummary summary;
  const Coverage before(collection);
  backup.ForEach("folders", [&](const std::string&, const json& text) {
    const fs::path folder = AbsolutePathFromJson(text);
    if (before.Of(folder) == Coverage::Verdict::kExcluded) return;
    Query add(collection, "INSERT OR IGNORE INTO folders (path) VALUES (?) RETURNING 1", folder);
    summary.folders += add.FirstInteger().value_or(0);
  });
  ImportExclusions(collection, backup);
  backup.ForEach("settings", [&](const std::string& key, const json& value) {
    if (LoadSetting(collection, key)) return;
    SaveSetting(collection, key,
                value.is_string() ? value.get<std::string>() : FromBase64(value.at("base64")));
  });
  std::set<FingerprintPair> not_duplicates;
  backup.ForEach("not_duplicates", [&](const std::string&, const json& pair) {
    not_duplicates.insert(std::minmax({HashFromJson(pair.at(0)), HashFromJson(pair.at(1))}));
  });
  AddNotDuplicates(collection, not_duplicates);
  summary.searches = ImportPicturesAndSearches(collection, backup, taken);
  return summary;
}

}  // namespace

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
  return ImportBackup(collection, BackupFile(file));
}

BackupSummary ImportBackup(Collection& collection, const BackupFile& backup) {
  WriteTransaction transaction(collection);
  try {
    const BackupSummary summary = Import(collection, backup, TakenNames::kNumber);
    transaction.Commit();
    EraseExcludedPictures(collection, false);
    return summary;
  } catch (const std::exception& error) {
    throw Error(
        fmt::format("Nothing was imported from {}: {}", backup.Path().string(), error.what()));
  }
}

void RestoreLostWork(Collection& collection, const BackupFile& backup) {
  WriteTransaction transaction(collection);
  backup.ForEach("pictures", [&](const std::string& key, const json& entry) {
    if (const PictureId id = std::stoll(key); !LoadIdentity(collection, id)) {
      AddMissing(collection, id, IdentityFromJson(entry), ThumbnailFromJson(entry));
      Execute(collection, "UPDATE state SET last_picture = max(last_picture, ?)", id);
    }
  });
  Import(collection, backup, TakenNames::kPassOver);
  transaction.Commit();
}

}  // namespace akin
