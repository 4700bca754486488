#pragma once

#include <string_view>

namespace akin {

inline constexpr int kApplicationId = 0x416B696E;  // "Akin"
inline constexpr int kFormatVersion = 2;

// The present format; docs/format.md explains the tables. A new collection is made from these
// statements, and migration.cpp moves an older one's rows into them.

// What the user made. Nothing here refers to a derived table, so it survives damage to those.
inline constexpr std::string_view kUserSchema = R"sql(
CREATE TABLE folders (path BLOB PRIMARY KEY, offline INTEGER NOT NULL DEFAULT 0) WITHOUT ROWID;
CREATE TABLE exclusions (
  path BLOB PRIMARY KEY, inode INTEGER NOT NULL DEFAULT 0, born INTEGER NOT NULL DEFAULT 0,
  sample BLOB NOT NULL DEFAULT x'') WITHOUT ROWID;
CREATE TABLE settings (key TEXT PRIMARY KEY, value BLOB NOT NULL);
CREATE TABLE searches (
  id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT UNIQUE, changed INTEGER NOT NULL,
  is_current INTEGER NOT NULL DEFAULT 0, relevant INTEGER NOT NULL, irrelevant INTEGER NOT NULL,
  history TEXT NOT NULL);
CREATE TABLE search_pictures (
  picture INTEGER NOT NULL, search INTEGER NOT NULL REFERENCES searches ON DELETE CASCADE,
  PRIMARY KEY (picture, search)) WITHOUT ROWID;
CREATE INDEX pictures_of_searches ON search_pictures (search);
CREATE TABLE missing_pictures (
  id INTEGER PRIMARY KEY, path BLOB NOT NULL, size INTEGER NOT NULL, file_hash INTEGER NOT NULL,
  fingerprint INTEGER NOT NULL, taken INTEGER NOT NULL, thumbnail BLOB NOT NULL);
CREATE TABLE not_duplicates (
  first INTEGER NOT NULL, second INTEGER NOT NULL, PRIMARY KEY (first, second)) WITHOUT ROWID;
CREATE INDEX missing_pictures_by_path ON missing_pictures (path);
CREATE TABLE keyword_edits (
  picture INTEGER NOT NULL, keyword TEXT NOT NULL, present INTEGER NOT NULL,
  pending INTEGER NOT NULL, PRIMARY KEY (picture, keyword)) WITHOUT ROWID;
CREATE TABLE rating_edits (
  picture INTEGER PRIMARY KEY, rating INTEGER NOT NULL, former INTEGER NOT NULL,
  pending INTEGER NOT NULL);
CREATE TABLE taught_keywords (
  keyword TEXT PRIMARY KEY, seed TEXT NOT NULL, suggested_at INTEGER NOT NULL DEFAULT 0);
CREATE VIEW named_pictures AS SELECT picture FROM search_pictures
  UNION ALL SELECT picture FROM keyword_edits UNION ALL SELECT picture FROM rating_edits;
)sql";

// What was read from the files.
inline constexpr std::string_view kCatalogueSchema = R"sql(
CREATE TABLE state (revision INTEGER NOT NULL, last_picture INTEGER NOT NULL);
INSERT INTO state VALUES (0, 0);
CREATE TABLE volumes (
  id INTEGER PRIMARY KEY, identity BLOB NOT NULL, root BLOB NOT NULL, mount_point BLOB NOT NULL,
  other_places BLOB NOT NULL DEFAULT x'', UNIQUE (identity, root, mount_point));
CREATE TABLE directories (
  id INTEGER PRIMARY KEY, path BLOB NOT NULL UNIQUE, offline INTEGER NOT NULL DEFAULT 0,
  volume INTEGER NOT NULL DEFAULT 0);
CREATE TABLE links_and_mounts (path BLOB PRIMARY KEY, target BLOB NOT NULL) WITHOUT ROWID;
CREATE INDEX links_by_target ON links_and_mounts (target);
CREATE TABLE files (
  id INTEGER PRIMARY KEY, directory INTEGER NOT NULL REFERENCES directories, name BLOB NOT NULL,
  size INTEGER NOT NULL, modified INTEGER NOT NULL, touched INTEGER NOT NULL,
  inode INTEGER NOT NULL, file_hash INTEGER NOT NULL, taken INTEGER NOT NULL,
  dated INTEGER NOT NULL, folded_name BLOB NOT NULL, sort_key BLOB NOT NULL,
  date_precision INTEGER NOT NULL DEFAULT 3, content_hash INTEGER NOT NULL DEFAULT 0,
  metadata_stamp INTEGER NOT NULL DEFAULT 0,
  UNIQUE (directory, name));
CREATE INDEX files_by_size ON files (size, modified, inode);
CREATE INDEX files_by_name ON files (sort_key, directory);
CREATE INDEX files_by_date ON files (taken, sort_key, directory);
CREATE TABLE pictures (
  id INTEGER PRIMARY KEY, file INTEGER NOT NULL REFERENCES files ON DELETE CASCADE,
  fingerprint INTEGER NOT NULL, width INTEGER NOT NULL, height INTEGER NOT NULL,
  revision INTEGER NOT NULL);
CREATE INDEX pictures_by_file ON pictures (file);
CREATE INDEX pictures_by_fingerprint ON pictures (fingerprint, id, revision);
CREATE INDEX pictures_by_revision ON pictures (revision);
CREATE VIEW located_pictures AS
  SELECT pictures.*, directory, name, size, modified, touched, inode, file_hash, taken, dated,
    date_precision, content_hash, metadata_stamp,
    folded_name, sort_key, CAST(path || name AS BLOB) AS path, path AS directory_path, offline
  FROM pictures JOIN files ON files.id = file JOIN directories ON directories.id = directory;
CREATE TABLE metadata (
  file INTEGER PRIMARY KEY REFERENCES files ON DELETE CASCADE, rating INTEGER,
  colour_label TEXT NOT NULL, title TEXT NOT NULL, caption TEXT NOT NULL, camera TEXT NOT NULL,
  lens TEXT NOT NULL, exposure_seconds REAL, f_number REAL, focal_length_mm REAL, iso INTEGER,
  latitude REAL, longitude REAL);
CREATE TABLE file_keywords (
  file INTEGER NOT NULL REFERENCES metadata ON DELETE CASCADE, keyword TEXT NOT NULL,
  PRIMARY KEY (file, keyword)) WITHOUT ROWID;
CREATE INDEX files_by_keyword ON file_keywords (keyword);
CREATE TABLE file_people (
  file INTEGER NOT NULL REFERENCES metadata ON DELETE CASCADE, name TEXT NOT NULL,
  x REAL, y REAL, width REAL, height REAL);
CREATE INDEX people_of_files ON file_people (file);
CREATE VIEW picture_keywords AS
  SELECT id AS picture, keyword FROM file_keywords JOIN pictures USING (file) WHERE NOT EXISTS
    (SELECT 1 FROM keyword_edits WHERE picture = id AND keyword = file_keywords.keyword)
  UNION ALL SELECT picture, keyword FROM keyword_edits JOIN pictures ON id = picture WHERE present;
CREATE VIEW picture_ratings AS
  SELECT id AS picture, coalesce(rating_edits.rating, metadata.rating, 0) AS rating
  FROM pictures LEFT JOIN metadata USING (file) LEFT JOIN rating_edits ON picture = id;
CREATE TABLE filter_stamps (files INTEGER NOT NULL, edits INTEGER NOT NULL);
INSERT INTO filter_stamps VALUES (random(), random());
CREATE TRIGGER file_changed AFTER UPDATE ON files
  BEGIN UPDATE filter_stamps SET files = random(); END;
CREATE TRIGGER directory_moved AFTER UPDATE OF path ON directories
  BEGIN UPDATE filter_stamps SET files = random(); END;
CREATE TABLE skipped (
  directory INTEGER NOT NULL REFERENCES directories ON DELETE CASCADE, name BLOB NOT NULL,
  size INTEGER NOT NULL, modified INTEGER NOT NULL, touched INTEGER NOT NULL,
  retry INTEGER NOT NULL, reason TEXT NOT NULL, PRIMARY KEY (directory, name)) WITHOUT ROWID;
CREATE TABLE thumbnails (
  picture INTEGER PRIMARY KEY REFERENCES pictures ON DELETE CASCADE ON UPDATE CASCADE,
  jpeg BLOB NOT NULL);
)sql";

// What is computed from the pictures.
inline constexpr std::string_view kDerivedSchema = R"sql(
CREATE TABLE features (
  picture INTEGER NOT NULL REFERENCES pictures ON DELETE CASCADE ON UPDATE CASCADE,
  extractor TEXT NOT NULL, recipe INTEGER NOT NULL, data BLOB NOT NULL);
CREATE UNIQUE INDEX features_of_pictures ON features (picture, extractor, recipe);
CREATE TABLE backfills (
  extractor TEXT PRIMARY KEY, recipe INTEGER NOT NULL, revision INTEGER NOT NULL) WITHOUT ROWID;
CREATE TABLE segments (
  id INTEGER PRIMARY KEY AUTOINCREMENT, extractor TEXT NOT NULL, recipe TEXT NOT NULL,
  layout INTEGER NOT NULL, trained_at INTEGER NOT NULL, provisional INTEGER NOT NULL,
  published INTEGER NOT NULL DEFAULT 0, sample BLOB NOT NULL, checksum INTEGER);
CREATE TABLE models (
  segment INTEGER NOT NULL REFERENCES segments ON DELETE CASCADE, name TEXT NOT NULL,
  height INTEGER NOT NULL, width INTEGER NOT NULL, data BLOB NOT NULL, PRIMARY KEY (segment, name));
CREATE TABLE signatures (
  picture INTEGER NOT NULL REFERENCES pictures ON DELETE CASCADE ON UPDATE CASCADE,
  segment INTEGER NOT NULL, data BLOB NOT NULL);
CREATE UNIQUE INDEX signatures_of_pictures ON signatures (picture, segment);
CREATE TABLE suggestions (
  picture INTEGER NOT NULL REFERENCES pictures ON DELETE CASCADE ON UPDATE CASCADE,
  keyword TEXT NOT NULL, PRIMARY KEY (picture, keyword)) WITHOUT ROWID;
CREATE TABLE index_state (revision INTEGER NOT NULL, recommendation TEXT NOT NULL);
INSERT INTO index_state VALUES (0, '');

CREATE TABLE contents (
  id INTEGER PRIMARY KEY AUTOINCREMENT, fingerprint INTEGER NOT NULL, file_hash INTEGER NOT NULL,
  sharpness INTEGER NOT NULL, original_sharpness INTEGER, checked INTEGER NOT NULL DEFAULT 0,
  UNIQUE (fingerprint, file_hash));
CREATE TABLE keypoints (
  content INTEGER PRIMARY KEY REFERENCES contents ON DELETE CASCADE, signature BLOB NOT NULL);
CREATE TABLE keypoint_file (stamp INTEGER NOT NULL, last_content INTEGER NOT NULL);
CREATE TABLE content_pairs (
  first INTEGER NOT NULL REFERENCES contents ON DELETE CASCADE,
  second INTEGER NOT NULL REFERENCES contents ON DELETE CASCADE,
  likeness INTEGER NOT NULL, differences INTEGER NOT NULL,
  PRIMARY KEY (first, second)) WITHOUT ROWID;
CREATE INDEX content_pairs_by_second ON content_pairs (second);
)sql";

// The packed fields of filter/blocks.h, and the triggers that drop those which a change touches. A
// file's stamp is set whenever its metadata, keywords and people are stored.
inline constexpr std::string_view kFilterSchema = R"sql(
CREATE TABLE filter_blocks (
  block INTEGER NOT NULL, field TEXT NOT NULL, data BLOB NOT NULL, checksum INTEGER NOT NULL,
  PRIMARY KEY (block, field));
CREATE TRIGGER picture_added AFTER INSERT ON pictures BEGIN
  DELETE FROM filter_blocks WHERE block = new.id / 1024; END;
CREATE TRIGGER picture_removed AFTER DELETE ON pictures BEGIN
  DELETE FROM filter_blocks WHERE block = old.id / 1024; END;
CREATE TRIGGER picture_changed AFTER UPDATE OF id, file ON pictures BEGIN
  DELETE FROM filter_blocks WHERE block IN (old.id / 1024, new.id / 1024); END;
CREATE TRIGGER keyword_edit_added AFTER INSERT ON keyword_edits BEGIN
  DELETE FROM filter_blocks WHERE block = new.picture / 1024
    AND field IN ('keyword', 'rejected'); END;
CREATE TRIGGER keyword_edit_removed AFTER DELETE ON keyword_edits BEGIN
  DELETE FROM filter_blocks WHERE block = old.picture / 1024
    AND field IN ('keyword', 'rejected'); END;
CREATE TRIGGER keyword_edit_changed AFTER UPDATE OF picture, keyword, present ON keyword_edits BEGIN
  DELETE FROM filter_blocks WHERE block IN (old.picture / 1024, new.picture / 1024)
    AND field IN ('keyword', 'rejected'); END;
CREATE TRIGGER rating_edit_added AFTER INSERT ON rating_edits BEGIN
  DELETE FROM filter_blocks WHERE block = new.picture / 1024 AND field = 'rating'; END;
CREATE TRIGGER rating_edit_removed AFTER DELETE ON rating_edits BEGIN
  DELETE FROM filter_blocks WHERE block = old.picture / 1024 AND field = 'rating'; END;
CREATE TRIGGER rating_edit_changed AFTER UPDATE OF picture, rating ON rating_edits BEGIN
  DELETE FROM filter_blocks WHERE block IN (old.picture / 1024, new.picture / 1024)
    AND field = 'rating'; END;
CREATE TRIGGER suggestion_added AFTER INSERT ON suggestions BEGIN
  DELETE FROM filter_blocks WHERE block = new.picture / 1024 AND field = 'suggested'; END;
CREATE TRIGGER suggestion_removed AFTER DELETE ON suggestions BEGIN
  DELETE FROM filter_blocks WHERE block = old.picture / 1024 AND field = 'suggested'; END;
CREATE TRIGGER suggestion_changed AFTER UPDATE OF picture, keyword ON suggestions BEGIN
  DELETE FROM filter_blocks WHERE block IN (old.picture / 1024, new.picture / 1024)
    AND field = 'suggested'; END;
CREATE TRIGGER file_fields_changed AFTER UPDATE OF directory, name, taken, metadata_stamp ON files
  BEGIN DELETE FROM filter_blocks WHERE block IN
    (SELECT id / 1024 FROM pictures WHERE file = new.id); END;
CREATE TRIGGER directory_path_changed AFTER UPDATE OF path ON directories
  BEGIN DELETE FROM filter_blocks WHERE block IN (SELECT id / 1024 FROM pictures
    WHERE file IN (SELECT id FROM files WHERE directory = new.id)); END;
)sql";

}  // namespace akin
