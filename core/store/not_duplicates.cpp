#include "core/store/not_duplicates.h"

#include <algorithm>
#include <map>

#include "core/store/catalogue.h"
#include "core/store/query.h"

namespace akin {
namespace {

std::set<FingerprintPair> FingerprintPairsAmong(const Collection& collection,
                                                std::span<const PictureId> pictures) {
  std::map<std::uint64_t, int> counts;
  for (const std::optional<Picture>& picture : LoadPictures(collection, pictures)) {
    if (picture) ++counts[picture->fingerprint];
  }
  std::set<FingerprintPair> pairs;
  for (auto a = counts.begin(); a != counts.end(); ++a) {
    for (auto b = a->second > 1 ? a : std::next(a); b != counts.end(); ++b) {
      pairs.emplace(a->first, b->first);
    }
  }
  return pairs;
}

void RunForPairs(Collection& collection, std::string_view sql,
                 const std::set<FingerprintPair>& pairs) {
  WriteTransaction transaction(collection);
  Query statement(collection, sql);
  for (const auto& [first, second] : pairs) statement.Restart(first, second).Run();
  transaction.Commit();
}

}  // namespace

void MarkNotDuplicates(Collection& collection, std::span<const PictureId> pictures) {
  AddNotDuplicates(collection, FingerprintPairsAmong(collection, pictures));
}

void UnmarkNotDuplicates(Collection& collection, std::span<const PictureId> pictures) {
  RunForPairs(collection, "DELETE FROM not_duplicates WHERE first = ? AND second = ?",
              FingerprintPairsAmong(collection, pictures));
}

void ForgetAllNotDuplicates(Collection& collection) {
  Execute(collection, "DELETE FROM not_duplicates");
}

std::set<FingerprintPair> LoadNotDuplicates(const Collection& collection) {
  std::set<FingerprintPair> pairs;
  Query row(collection, "SELECT first, second FROM not_duplicates");
  while (row.Next()) pairs.emplace(row.Integer(0), row.Integer(1));
  return pairs;
}

void AddNotDuplicates(Collection& collection, const std::set<FingerprintPair>& pairs) {
  RunForPairs(collection, "INSERT OR IGNORE INTO not_duplicates VALUES (?, ?)", pairs);
}

}  // namespace akin
