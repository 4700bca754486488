#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/base/types.h"
#include "core/store/collection.h"

namespace akin {

// The tables that a part of schema.h creates, in its order.
std::vector<std::string> TablesOf(std::string_view schema);

// Rows whose values are damaged, which SQLite does not notice.
std::vector<PictureId> DamagedThumbnails(const Collection& collection);
std::vector<std::int64_t> DamagedFeatures(const Collection& collection);  // Their rowids.
std::vector<std::int64_t> DamagedSearches(const Collection& collection);

// The check of a large collection does not read all of it. So a program that meets damage leaves
// this file, which stays until a repair.
std::filesystem::path DamageNoteOf(const std::filesystem::path& collection_file);

// If the error tells of damage, leaves that note. Returns what to tell the user.
std::string NoteAnyDamage(const std::filesystem::path& collection_file,
                          const std::exception& error);

// These throw CollectionDamaged.
void CheckUserTables(const Collection& collection);
void CheckAllTables(const Collection& collection);  // Reads the whole file.

}  // namespace akin
