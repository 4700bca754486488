#pragma once

#include <array>

namespace akin {

inline constexpr int kApplicationId = 0x416B696E;  // "Akin"

// Entry n turns format n into format n + 1. A released entry never changes: add another.
// docs/format.md explains the tables.
inline constexpr std::array kMigrations = {R"sql(
CREATE TABLE folders (path BLOB PRIMARY KEY, offline INTEGER NOT NULL DEFAULT 0) WITHOUT ROWID;
CREATE TABLE exclusions (path BLOB PRIMARY KEY) WITHOUT ROWID;
CREATE TABLE settings (key TEXT PRIMARY KEY, value BLOB NOT NULL);
CREATE TABLE searches (
  id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT UNIQUE, changed INTEGER NOT NULL,
  is_current INTEGER NOT NULL DEFAULT 0, relevant INTEGER NOT NULL, irrelevant INTEGER NOT NULL,
  history TEXT NOT NULL);
CREATE TABLE search_pictures (
  picture INTEGER NOT NULL, search INTEGER NOT NULL REFERENCES searches ON DELETE CASCADE,
  PRIMARY KEY (picture, search)) WITHOUT ROWID;
CREATE INDEX pictures_of_searches ON search_pictures (search);
CREATE TABLE departed (
  id INTEGER PRIMARY KEY, path BLOB NOT NULL, size INTEGER NOT NULL, file_hash INTEGER NOT NULL,
  fingerprint INTEGER NOT NULL, taken INTEGER NOT NULL, thumbnail BLOB NOT NULL);

CREATE TABLE state (revision INTEGER NOT NULL, last_picture INTEGER NOT NULL);
INSERT INTO state VALUES (0, 0);
CREATE TABLE directories (
  id INTEGER PRIMARY KEY, path BLOB NOT NULL UNIQUE, offline INTEGER NOT NULL DEFAULT 0);
CREATE TABLE crossings (path BLOB PRIMARY KEY, target BLOB NOT NULL) WITHOUT ROWID;
CREATE INDEX crossings_by_target ON crossings (target);
CREATE TABLE pictures (
  id INTEGER PRIMARY KEY, directory INTEGER NOT NULL REFERENCES directories, name BLOB NOT NULL,
  size INTEGER NOT NULL, modified INTEGER NOT NULL, touched INTEGER NOT NULL,
  inode INTEGER NOT NULL, file_hash INTEGER NOT NULL, fingerprint INTEGER NOT NULL,
  width INTEGER NOT NULL, height INTEGER NOT NULL, taken INTEGER NOT NULL,
  dated INTEGER NOT NULL, revision INTEGER NOT NULL, recipe INTEGER NOT NULL,
  folded_name BLOB NOT NULL, sort_key BLOB NOT NULL, UNIQUE (directory, name));
CREATE INDEX pictures_by_fingerprint ON pictures (fingerprint, id, revision);
CREATE INDEX pictures_by_size ON pictures (size, modified, inode);
CREATE INDEX pictures_by_name ON pictures (sort_key, directory);
CREATE INDEX pictures_by_date ON pictures (taken, sort_key, directory);
CREATE INDEX pictures_by_recipe ON pictures (recipe);
CREATE VIEW located_pictures AS
  SELECT pictures.*, CAST(path || name AS BLOB) AS path, path AS directory_path, offline
  FROM pictures JOIN directories ON directories.id = directory;
CREATE TABLE skipped (
  directory INTEGER NOT NULL REFERENCES directories ON DELETE CASCADE, name BLOB NOT NULL,
  size INTEGER NOT NULL, modified INTEGER NOT NULL, touched INTEGER NOT NULL,
  retry INTEGER NOT NULL, reason TEXT NOT NULL, PRIMARY KEY (directory, name)) WITHOUT ROWID;

CREATE TABLE thumbnails (
  picture INTEGER PRIMARY KEY REFERENCES pictures ON DELETE CASCADE ON UPDATE CASCADE,
  jpeg BLOB NOT NULL);
CREATE TABLE descriptions (
  picture INTEGER PRIMARY KEY REFERENCES pictures ON DELETE CASCADE ON UPDATE CASCADE,
  map_width INTEGER NOT NULL, region_map BLOB NOT NULL, features BLOB NOT NULL);
CREATE TABLE learned_values (
  picture INTEGER NOT NULL REFERENCES pictures ON DELETE CASCADE ON UPDATE CASCADE,
  family TEXT NOT NULL, version INTEGER NOT NULL, data BLOB NOT NULL);
CREATE UNIQUE INDEX learned_values_of_pictures ON learned_values (picture, family, version);

CREATE TABLE generations (
  id INTEGER PRIMARY KEY AUTOINCREMENT, recipe TEXT NOT NULL, sample BLOB NOT NULL,
  complete INTEGER NOT NULL DEFAULT 0, advice TEXT, stamp INTEGER NOT NULL DEFAULT 0);
CREATE TABLE models (
  generation INTEGER NOT NULL REFERENCES generations ON DELETE CASCADE, name TEXT NOT NULL,
  height INTEGER NOT NULL, width INTEGER NOT NULL, data BLOB NOT NULL,
  PRIMARY KEY (generation, name));
CREATE TABLE signatures (
  generation INTEGER NOT NULL REFERENCES generations ON DELETE CASCADE, picture INTEGER NOT NULL,
  revision INTEGER NOT NULL, learned INTEGER NOT NULL, data BLOB NOT NULL);
CREATE UNIQUE INDEX signatures_of_pictures ON signatures (generation, picture);
CREATE INDEX signature_revisions ON signatures (generation, picture, revision, learned);
)sql"};

inline constexpr int kFormatVersion = kMigrations.size();

}  // namespace akin
