#include "core/store/keywords/keyword_backup.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "core/store/keywords/edits.h"
#include "core/store/keywords/keyword_paths.h"
#include "core/store/query.h"
#include "core/store/search_json.h"

namespace akin {

std::map<PictureId, PictureIdentity> LoadEditedIdentities(const Collection& collection) {
  std::map<PictureId, PictureIdentity> identities;
  for (const std::string table : {"located_pictures", "missing_pictures"}) {
    Query row(collection, "SELECT id, path, size, file_hash, fingerprint, taken FROM " + table +
                              " WHERE id IN (SELECT picture FROM keyword_edits "
                              "UNION ALL SELECT picture FROM rating_edits)");
    while (row.Next()) {
      identities[row.Integer(0)] = {row.View(1), row.Integer(2),
                                    static_cast<std::uint64_t>(row.Integer(3)),
                                    static_cast<std::uint64_t>(row.Integer(4)), row.Integer(5)};
    }
  }
  return identities;
}

void ExportKeywords(const Collection& collection, nlohmann::json& backup) {
  for (Query row(collection, "SELECT picture, present, keyword FROM keyword_edits"); row.Next();) {
    backup["tags"][row.Text(0)][row.Integer(1) != 0 ? "added" : "removed"].push_back(row.Text(2));
  }
  for (Query row(collection, "SELECT picture, rating, former FROM rating_edits"); row.Next();) {
    nlohmann::json& entry = backup["tags"][row.Text(0)];
    entry["rating"] = row.Integer(1);
    entry["former_rating"] = row.Integer(2);
  }
  for (Query row(collection, "SELECT keyword, seed FROM taught_keywords"); row.Next();) {
    backup["taught"][row.Text(0)] = nlohmann::json::parse(row.View(1));
  }
}

// All edits are pending, since the sidecars may be older than the backup.
void ImportKeywords(Collection& collection, const BackupFile& backup,
                    const std::function<PictureId(const std::string&)>& id_of) {
  backup.ForEach("tags", [&](const std::string& key, const nlohmann::json& entry) {
    PictureEdits edits;
    for (const bool present : {true, false}) {
      for (const std::string& keyword :
           entry.value(present ? "added" : "removed", std::vector<std::string>())) {
        // Not TidyKeyword: one that came from a file may be longer or odder than can be typed.
        if (JoinLevels(keyword).empty()) throw Error("A keyword cannot be empty.");
        edits.keywords.push_back({keyword, present, true});
      }
    }
    if (entry.contains("rating")) {
      edits.rating = {std::clamp(entry["rating"].get<int>(), -1, 5),
                      entry.value("former_rating", 0), true};
    }
    if (const PictureId picture = id_of(key)) AddEdits(collection, picture, edits);
  });
  backup.ForEach("taught", [&](const std::string& keyword, const nlohmann::json& seed) {
    Execute(collection, "INSERT OR IGNORE INTO taught_keywords (keyword, seed) VALUES (?, ?)",
            TidyKeyword(keyword), HistoryToJson(HistoryFromJson(seed)).dump());
  });
}

}  // namespace akin
