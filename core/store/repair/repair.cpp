#include "core/store/repair/repair.h"

#include <SQLiteCpp/Database.h>
#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "core/platform/file.h"
#include "core/store/automatic_backups.h"
#include "core/store/damage.h"
#include "core/store/erasure.h"
#include "core/store/index_lock.h"
#include "core/store/picture_rows.h"
#include "core/store/query.h"
#include "core/store/repair/check.h"
#include "core/store/repair/salvage.h"
#include "core/store/saved_searches.h"
#include "core/store/schema.h"
#include "core/store/search_json.h"

namespace akin {
namespace {

namespace fs = std::filesystem;

void RemoveLog(const fs::path& file) {
  std::error_code ignored;
  for (const char* ending : {"-wal", "-shm", "-journal"})
    fs::remove(file.native() + ending, ignored);
}

// A database's name that is free at first, and again in the end.
struct Draft {
  explicit Draft(fs::path path) : file(std::move(path)) { Remove(); }
  Draft(const Draft&) = delete;
  Draft& operator=(const Draft&) = delete;
  ~Draft() { Remove(); }

  void Remove() const {
    std::error_code ignored;
    fs::remove(file, ignored);
    RemoveLog(file);
  }

  fs::path file;
};

// Format 1 is copied as it is, without what was computed, so that it can be migrated.
bool CopyFormat1(const DamagedFile& damaged, const fs::path& file) {
  OutputFile::CreatePrivate(file);
  SQLite::Database copy(file.c_str(), SQLite::OPEN_READWRITE);
  copy.exec(fmt::format(
      "PRAGMA page_size = 2048; PRAGMA application_id = {}; PRAGMA user_version = 1; BEGIN",
      kApplicationId));
  for (const std::string& statement : damaged.SchemaStatements()) copy.exec(statement);
  bool whole = true;
  for (const char* table :
       {"folders", "exclusions", "settings", "searches", "search_pictures", "departed"}) {
    whole = damaged.CopyTable(table, copy) && whole;
  }
  for (const char* table : {"state", "directories", "crossings", "pictures", "thumbnails"}) {
    damaged.CopyTable(table, copy);
  }
  copy.exec("INSERT INTO state SELECT 0, 0 WHERE NOT EXISTS (SELECT 1 FROM state); COMMIT");
  return whole;
}

// Of the derived tables only the features are copied, since they take long to compute.
bool CopyTables(const DamagedFile& damaged, Collection& fresh, const Job& job) {
  fresh.Database().exec("PRAGMA foreign_keys = OFF");
  const std::vector<std::string> user_tables = TablesOf(kUserSchema);
  std::vector<std::string> tables = user_tables;
  std::ranges::copy(TablesOf(kCatalogueSchema), std::back_inserter(tables));
  tables.emplace_back("features");
  bool whole = true;
  for (std::size_t i = 0; i < tables.size(); ++i) {
    job.ThrowIfCancelled();
    WriteTransaction transaction(fresh);
    if (!damaged.CopyTable(tables[i], fresh.Database()) && i < user_tables.size()) whole = false;
    transaction.Commit();
  }
  fresh.Database().exec("PRAGMA foreign_keys = ON");
  return whole;
}

void DropOrphans(Collection& collection) {
  Query statements(
      collection,
      "SELECT printf('DELETE FROM \"%w\" WHERE \"%w\" NOT IN (SELECT \"%w\" FROM \"%w\")', "
      "child.name, key.\"from\", coalesce(key.\"to\", (SELECT name FROM "
      "pragma_table_info(key.\"table\") WHERE pk = key.seq + 1)), key.\"table\") "
      "FROM sqlite_schema AS child, pragma_foreign_key_list(child.name) AS key "
      "WHERE child.type = 'table'");
  for (const std::string statement : statements.Paths()) Execute(collection, statement);
  Execute(collection, "DELETE FROM files WHERE id NOT IN (SELECT file FROM pictures)");
}

// Returns whether all that the user made is still there.
bool MakeConsistent(Collection& collection) {
  WriteTransaction transaction(collection);
  Execute(collection, "DELETE FROM filter_stamps");
  Execute(collection, "INSERT INTO filter_stamps VALUES (random(), random())");
  DropOrphans(collection);
  const std::vector<SearchId> unreadable = DamagedSearches(collection);
  for (const SearchId id : unreadable) Execute(collection, "DELETE FROM searches WHERE id = ?", id);
  Query name(collection, "INSERT OR IGNORE INTO search_pictures VALUES (?, ?)");
  for (const SearchId id : Query(collection, "SELECT id FROM searches").Integers()) {
    for (const PictureId picture : PicturesNamedIn(LoadSearch(collection, id).value())) {
      name.Restart(picture, id).Run();
    }
  }
  Execute(collection,
          "UPDATE state SET last_picture = (SELECT max(id) FROM (SELECT last_picture AS id "
          "UNION ALL SELECT id FROM pictures UNION ALL SELECT id FROM missing_pictures "
          "UNION ALL SELECT picture FROM named_pictures))");
  for (const std::int64_t row : DamagedFeatures(collection)) {
    Execute(collection, "DELETE FROM features WHERE rowid = ?", row);
  }
  // These are read again, and get their ids back as missing pictures do.
  const std::vector<PictureId> without_thumbnail = DamagedThumbnails(collection);
  for (const PictureId id : without_thumbnail) {
    Execute(collection, "REPLACE INTO thumbnails VALUES (?, x'')", id);
  }
  RemovePictures(collection, without_thumbnail);
  RaiseRevision(collection);
  transaction.Commit();
  return unreadable.empty() &&
         !Query(collection,
                "SELECT 1 FROM named_pictures WHERE picture != 0 AND picture NOT IN "
                "(SELECT id FROM pictures UNION ALL SELECT id FROM missing_pictures)")
              .Next();
}

// The newest one that can be read, if any.
fs::path FillGapsFromBackup(Collection& collection, const fs::path& file) {
  for (const fs::path& backup : AutomaticBackups(file)) {
    try {
      RestoreLostWork(collection, BackupFile(backup));
      return backup;
    } catch (const std::exception&) {
      continue;
    }
  }
  return {};
}

// Throws what opening a foreign or newer file does.
void RequireOwnFile(const fs::path& file) {
  try {
    const Collection intact(file);
  } catch (const CollectionDamaged&) {
    return;
  }
}

Collection Rebuild(const DamagedFile& damaged, const fs::path& file, const Draft& draft,
                   const Job& job, RepairSummary& summary) {
  bool whole = damaged.Format() != 1 || CopyFormat1(damaged, draft.file);
  Collection fresh(draft.file, Collection::Open::kOrCreate);
  if (damaged.Format() != 1) whole = CopyTables(damaged, fresh, job);
  if (MakeConsistent(fresh) && whole) return fresh;
  summary = {DamagedCopyOf(file), FillGapsFromBackup(fresh, file)};
  return fresh;
}

}  // namespace

std::string RepairSummary::Losses() const {
  if (damaged_copy.empty()) return {};
  return fmt::format("Some of what you made could not be read, and {}. The damaged file is now {}.",
                     backup.empty() ? "there is no automatic backup"
                                    : "was taken from the backup " + backup.filename().string(),
                     damaged_copy.string());
}

RepairSummary RepairCollection(const fs::path& path, const Job& job) try {
  const fs::path file = fs::weakly_canonical(fs::absolute(path));
  RequireOwnFile(file);
  const IndexLock lock(file);
  const Draft draft(file.native() + ".repairing");
  std::optional<DamagedFile> damaged(file);
  RepairSummary summary;
  std::optional<Collection> fresh = Rebuild(*damaged, file, draft, job, summary);
  RemoveCaches(file);
  if (damaged->Format() == 0) {  // No program can have it open.
    damaged.reset();
    fresh.reset();
    fs::rename(file, summary.damaged_copy);
    RemoveLog(file);
    fs::rename(draft.file, file);
  } else {
    if (!summary.damaged_copy.empty()) {
      fs::remove(summary.damaged_copy);
      damaged->CopyBytes(summary.damaged_copy);
    }
    damaged->Overwrite(fresh->Database());
    damaged.reset();
    Collection repaired(file);
    EmptyLog(repaired);
  }
  fs::remove(DamageNoteOf(file));
  return summary;
} catch (const SQLite::Exception& error) {
  ThrowStoreError(path, error.getErrorCode(), error.what());
}

BackupSummary ExportBackupOfDamaged(const fs::path& file, const fs::path& backup) try {
  const Draft draft(backup.native() + ".repairing");
  RepairSummary summary;
  return ExportBackup(Rebuild(DamagedFile(file), file, draft, {}, summary), backup);
} catch (const SQLite::Exception& error) {
  ThrowStoreError(file, error.getErrorCode(), error.what());
}

}  // namespace akin
