#include "core/store/migration.h"

#include <SQLiteCpp/Database.h>
#include <fmt/core.h>

#include "core/store/format1_derived.h"
#include "core/store/query.h"
#include "core/store/schema.h"

namespace akin {
namespace {

// Renames every table of format 1 to old_NAME. The thumbnails get their name back rather than being
// copied, since they are most of the file.
void SetFormat1Aside(Collection& collection) {
  SQLite::Database& database = collection.Database();
  database.exec("DROP VIEW located_pictures; PRAGMA legacy_alter_table = ON");
  const auto names_of = [&](const std::string& type) {
    return Query(collection,
                 "SELECT name FROM sqlite_schema WHERE type = ? AND name NOT LIKE 'sqlite%'", type)
        .Paths();
  };
  for (const std::string index : names_of("index")) database.exec("DROP INDEX " + index);
  for (const std::string table : names_of("table")) {
    database.exec(fmt::format("ALTER TABLE {0} RENAME TO old_{0}", table));
  }
}

constexpr auto kCopyFormat1 = R"sql(
INSERT INTO folders (path, offline) SELECT * FROM old_folders;
INSERT INTO exclusions (path) SELECT * FROM old_exclusions;
INSERT INTO settings SELECT * FROM old_settings;
INSERT INTO searches (id, name, changed, is_current, relevant, irrelevant, history)
  SELECT * FROM old_searches;
INSERT INTO search_pictures SELECT * FROM old_search_pictures;
INSERT INTO missing_pictures (id, path, size, file_hash, fingerprint, taken, thumbnail)
  SELECT * FROM old_departed;
UPDATE state SET (revision, last_picture) = (SELECT * FROM old_state);
INSERT INTO directories (id, path, offline) SELECT * FROM old_directories;
INSERT INTO links_and_mounts SELECT * FROM old_crossings;
INSERT INTO files (id, directory, name, size, modified, touched, inode, file_hash, taken, dated,
                   folded_name, sort_key)
  SELECT id, directory, name, size, modified, touched, inode, file_hash, taken, dated, folded_name,
    sort_key FROM old_pictures;
INSERT INTO pictures (id, file, fingerprint, width, height, revision)
  SELECT id, id, fingerprint, width, height, revision FROM old_pictures;
INSERT INTO skipped (directory, name, size, modified, touched, retry, reason)
  SELECT * FROM old_skipped;
UPDATE skipped SET retry = 1;  -- More formats are read, or named, than in 1.0.
DROP TABLE thumbnails;
ALTER TABLE old_thumbnails RENAME TO thumbnails;
)sql";

void DropFormat1(Collection& collection) {
  Query tables(collection,
               "SELECT name FROM sqlite_schema WHERE type = 'table' AND name GLOB 'old_*'");
  for (const std::string table : tables.Paths()) collection.Database().exec("DROP TABLE " + table);
  collection.Database().exec("PRAGMA legacy_alter_table = OFF");
}

}  // namespace

void MigrateSchema(Collection& collection, int from_version) {
  if (from_version == kFormatVersion) return;
  if (from_version == 1) SetFormat1Aside(collection);
  for (const std::string_view schema : {kUserSchema, kCatalogueSchema, kDerivedSchema}) {
    collection.Database().exec(std::string(schema));
  }
  if (from_version == 1) {
    collection.Database().exec(kCopyFormat1);
    ConvertFormat1Features(collection);
    ConvertFormat1Index(collection);
    DropFormat1(collection);
  }
  collection.Database().exec(std::string(kFilterSchema));
}

}  // namespace akin
