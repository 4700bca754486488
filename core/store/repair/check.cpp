#include "core/store/repair/check.h"

#include <xxhash.h>

#include "core/image/thumbnail.h"
#include "core/platform/file.h"
#include "core/store/damage.h"
#include "core/store/filter/blocks.h"
#include "core/store/packing.h"
#include "core/store/query.h"
#include "core/store/saved_searches.h"
#include "core/store/schema.h"

namespace akin {
namespace {

// The first column of the rows for which `read` throws or says false.
template <typename Read>
std::vector<std::int64_t> RowsThatFail(Query row, const Read& read) {
  std::vector<std::int64_t> failed;
  while (row.Next()) {
    try {
      if (!read(row)) failed.push_back(row.Integer(0));
    } catch (const Error&) {
      failed.push_back(row.Integer(0));
    }
  }
  return failed;
}

bool SaysOk(const Collection& collection, const std::string& pragma) {
  Query verdict(collection, pragma);
  return verdict.Next() && verdict.View(0) == "ok";
}

}  // namespace

std::vector<std::string> TablesOf(std::string_view schema) {
  constexpr std::string_view kStart = "CREATE TABLE ";
  std::vector<std::string> tables;
  for (std::size_t at = 0; (at = schema.find(kStart, at)) != std::string_view::npos;) {
    at += kStart.size();
    tables.emplace_back(schema.substr(at, schema.find(' ', at) - at));
  }
  return tables;
}

// A picture's fingerprint is a hash of its thumbnail.
std::vector<PictureId> DamagedThumbnails(const Collection& collection) {
  return RowsThatFail({collection,
                       "SELECT id, jpeg, width * height, fingerprint "
                       "FROM pictures LEFT JOIN thumbnails ON picture = id"},
                      [](const Query& row) {
                        const std::string_view jpeg = row.View(1);
                        return XXH3_64bits_withSeed(jpeg.data(), jpeg.size(), row.Integer(2)) ==
                               static_cast<std::uint64_t>(row.Integer(3));
                      });
}

std::vector<std::int64_t> DamagedFeatures(const Collection& collection) {
  return RowsThatFail({collection, "SELECT rowid, data FROM features"},
                      [](const Query& row) { return !Decompress(row.View(1)).empty(); });
}

std::vector<std::int64_t> DamagedSearches(const Collection& collection) {
  return RowsThatFail({collection, "SELECT id FROM searches"}, [&](const Query& row) {
    return LoadSearch(collection, row.Integer(0)).has_value();
  });
}

std::filesystem::path DamageNoteOf(const std::filesystem::path& collection_file) {
  std::error_code ignored;
  return std::filesystem::weakly_canonical(collection_file, ignored) += ".needs-repair";
}

std::string NoteAnyDamage(const std::filesystem::path& collection_file,
                          const std::exception& error) {
  if (dynamic_cast<const CollectionDamaged*>(&error) == nullptr &&
      dynamic_cast<const BadThumbnail*>(&error) == nullptr) {
    return error.what();
  }
  try {
    OutputFile::CreatePrivate(DamageNoteOf(collection_file));
  } catch (const std::system_error&) {  // NOLINT(bugprone-empty-catch): mostly it is there already.
  }
  return CollectionDamaged().what();
}

void CheckUserTables(const Collection& collection) {
  for (const std::string& table : TablesOf(kUserSchema)) {
    if (!SaysOk(collection, "PRAGMA integrity_check(" + table + ")")) throw CollectionDamaged();
  }
}

void CheckAllTables(const Collection& collection) {
  const ReadTransaction snapshot(collection);
  if (!SaysOk(collection, "PRAGMA integrity_check(1)") || !DamagedSearches(collection).empty() ||
      !DamagedThumbnails(collection).empty() || !DamagedFeatures(collection).empty()) {
    throw CollectionDamaged();
  }
  CheckFilterBlocks(collection);
}

}  // namespace akin
