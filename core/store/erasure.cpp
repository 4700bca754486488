#include "core/store/erasure.h"

#include <SQLiteCpp/Database.h>
#include <sqlite3.h>

#include <nlohmann/json.hpp>

#include "core/base/json_paths.h"
#include "core/platform/checksum_file.h"
#include "core/store/automatic_backups.h"
#include "core/store/contents.h"
#include "core/store/paths.h"
#include "core/store/query.h"
#include "core/store/saved_searches.h"
#include "core/store/search_json.h"

namespace akin {
namespace {

namespace fs = std::filesystem;

bool IsExcluded(const Coverage& coverage, const fs::path& path) {
  return coverage.Of(path) == Coverage::Verdict::kExcluded;
}

// Examples that were given as files hold their own thumbnails. Returns whether there were any.
bool DropExcludedExamples(SavedSearch& search, const Coverage& coverage) {
  std::size_t dropped = 0;
  for (SearchStep& step : search.history) {
    for (auto* list : {&step.request.query, &step.request.relevant, &step.request.irrelevant}) {
      dropped += std::erase_if(*list, [&](const Example& example) {
        return !example.thumbnail.empty() && IsExcluded(coverage, example.origin);
      });
    }
  }
  return dropped > 0;
}

bool DropExcludedExamples(nlohmann::json& history, const Coverage& coverage) {
  SavedSearch search = HistoryFromJson(history);
  if (!DropExcludedExamples(search, coverage)) return false;
  history = HistoryToJson(search);
  return true;
}

void EraseExcludedFromTaughtKeywords(Collection& collection, const Coverage& coverage) {
  for (Query row(collection, "SELECT keyword, seed FROM taught_keywords"); row.Next();) {
    nlohmann::json seed = nlohmann::json::parse(row.View(1));
    if (!DropExcludedExamples(seed, coverage)) continue;
    Execute(collection, "UPDATE taught_keywords SET seed = ? WHERE keyword = ?", seed.dump(),
            row.Text(0));
  }
}

void EraseExcludedFromBackup(nlohmann::json& backup, const Coverage& coverage) {
  for (nlohmann::json& picture : backup.at("pictures")) {
    if (IsExcluded(coverage, PathFromJson(picture.at("path").get<std::string>()))) {
      picture.erase("thumbnail");
    }
  }
  for (nlohmann::json& entry : backup.at("searches")) {
    DropExcludedExamples(entry.at("history"), coverage);
  }
  if (!backup.contains("taught")) return;
  for (nlohmann::json& seed : backup["taught"]) DropExcludedExamples(seed, coverage);
}

}  // namespace

void EmptyLog(Collection& collection) {
  constexpr int kPatienceMilliseconds = 5000;
  SQLite::Database& database = collection.Database();
  if (sqlite3_get_autocommit(database.getHandle()) == 0) return;
  const auto usual = static_cast<int>(*Query(collection, "PRAGMA busy_timeout").FirstInteger());
  database.setBusyTimeout(kPatienceMilliseconds);
  database.tryExec("PRAGMA wal_checkpoint(TRUNCATE)");
  database.setBusyTimeout(usual);
}

void EraseExcludedPictures(Collection& collection, bool pictures_left) {
  const Coverage coverage(collection);
  if (coverage.exclusions.empty()) return;
  std::vector<PictureId> excluded;
  for (Query row(collection, "SELECT id, path FROM missing_pictures WHERE length(thumbnail) > 0");
       row.Next();) {
    if (IsExcluded(coverage, row.View(1))) excluded.push_back(row.Integer(0));
  }
  if (excluded.empty() && !pictures_left) return;
  WriteTransaction transaction(collection);
  Query erase(collection, "UPDATE missing_pictures SET thumbnail = x'' WHERE id = ?");
  for (const PictureId id : excluded) erase.Restart(id).Run();
  DropUnusedContents(collection);
  if (pictures_left) {
    EditSearches(collection, [&](SavedSearch& search) { DropExcludedExamples(search, coverage); });
    EraseExcludedFromTaughtKeywords(collection, coverage);
  }
  transaction.Commit();
  EmptyLog(collection);
  RemoveCaches(collection.File());
  fs::remove(DamagedCopyOf(collection.File()));
  // What a repair that was killed has left. None is running, since excluding holds the same lock.
  for (const char* ending : {".repairing", ".repairing-wal"}) {
    if (pictures_left) fs::remove(collection.File().native() + ending);
  }
  EditAutomaticBackups(collection.File(),
                       [&](nlohmann::json& backup) { EraseExcludedFromBackup(backup, coverage); });
}

void EraseSearchFromBackups(const Collection& collection, const std::string& name) {
  EditAutomaticBackups(collection.File(), [&](nlohmann::json& backup) {
    auto& searches = backup.at("searches").get_ref<nlohmann::json::array_t&>();
    std::set<PictureId> only_here;
    std::set<PictureId> elsewhere;
    for (const nlohmann::json& entry : searches) {
      (entry.at("name") == name ? only_here : elsewhere)
          .merge(PicturesNamedIn(HistoryFromJson(entry.at("history"))));
    }
    std::erase_if(searches, [&](const nlohmann::json& entry) { return entry.at("name") == name; });
    for (const PictureId id : only_here) {
      const auto picture = backup.at("pictures").find(std::to_string(id));
      if (picture != backup["pictures"].end() && !elsewhere.contains(id))
        picture->erase("thumbnail");
    }
  });
}

CacheFiles::CacheFiles(const fs::path& collection_file)
    : signatures{collection_file.native() + ".cache", collection_file.native() + ".recent"},
      keypoints(collection_file.native() + ".keypoints") {}

void RemoveCaches(const fs::path& collection_file) {
  const CacheFiles files(collection_file);
  std::ranges::for_each(files.signatures, RemoveWithChecksum);
  RemoveWithChecksum(files.keypoints);
}

fs::path DamagedCopyOf(const fs::path& collection_file) {
  return collection_file.native() + ".damaged";
}

}  // namespace akin
