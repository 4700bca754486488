#include "core/store/contents.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <ranges>

#include "core/store/checksum.h"
#include "core/store/damage.h"
#include "core/store/query.h"

namespace akin {
namespace {

constexpr int kWaitingLikeness = -1;

// A condition that some file with this content is online.
std::string IsContentOnline(const std::string& column) {
  return "EXISTS (SELECT 1 FROM contents AS c JOIN located_pictures USING (fingerprint, file_hash) "
         "WHERE c.id = " +
         column + " AND NOT offline)";
}

std::vector<ContentPair> ReadContentPairs(Query& row) {
  std::vector<ContentPair> pairs;
  while (row.Next()) {
    ContentPair& pair = pairs.emplace_back(ContentPair{row.Integer(0), row.Integer(1)});
    if (row.Integer(2) == kWaitingLikeness) continue;
    pair.verdict = {static_cast<Likeness>(row.Integer(2)),
                    static_cast<Differences>(row.Integer(3))};
  }
  return pairs;
}

// Of the rows of `table` whose content `other` lacks, the first of each content. Every update asks
// this, and reading both in order takes a fifth of the time of SQLite's look-ups.
std::vector<std::int64_t> IdsWithContentNotIn(const Collection& collection,
                                              const std::string& table, const std::string& other) {
  using Row = std::array<std::int64_t, 3>;
  const auto sorted_rows = [&](const std::string& name) {
    std::vector<Row> rows;
    for (Query row(collection, "SELECT fingerprint, file_hash, id FROM " + name); row.Next();) {
      rows.push_back({row.Integer(0), row.Integer(1), row.Integer(2)});
    }
    std::ranges::sort(rows);
    return rows;
  };
  const auto content_of = [](const Row& row) { return std::pair(row[0], row[1]); };
  std::vector<Row> rows = sorted_rows(table);
  rows.erase(std::ranges::unique(rows, {}, content_of).begin(), rows.end());
  std::vector<Row> lone;
  std::ranges::set_difference(rows, sorted_rows(other), std::back_inserter(lone), {}, content_of,
                              content_of);
  auto ids = std::ranges::to<std::vector>(lone | std::views::elements<2>);
  std::ranges::sort(ids);
  return ids;
}

CopySignature StoredCopySignature(std::string_view stored) try {
  return UnpackCopySignature(WithoutChecksum(stored));
} catch (const Error&) {
  throw CollectionDamaged();
}

}  // namespace

bool DropUnusedContents(Collection& collection) {
  const std::vector<ContentId> unused =
      IdsWithContentNotIn(collection, "contents", "located_pictures");
  if (unused.empty()) return false;
  WriteTransaction transaction(collection);
  Query drop(collection, "DELETE FROM contents WHERE id = ?");
  for (const ContentId content : unused) drop.Restart(content).Run();
  transaction.Commit();
  return true;
}

std::vector<PictureId> PicturesWithNewContent(const Collection& collection) {
  return IdsWithContentNotIn(collection, "located_pictures", "contents");
}

void AddContent(Collection& collection, PictureId picture, const CopySignature& signature,
                float sharpness) {
  const std::vector<ContentId> added =
      Query(collection,
            "INSERT OR IGNORE INTO contents (fingerprint, file_hash, sharpness) "
            "SELECT fingerprint, file_hash, ? FROM located_pictures WHERE id = ? RETURNING id",
            std::lround(100 * sharpness), picture)
          .Integers();
  if (added.empty()) return;
  Execute(collection, "INSERT INTO keypoints VALUES (?, ?)", added[0],
          WithChecksum(PackCopySignature(signature)));
}

std::optional<ContentId> CheckedContentOf(const Collection& collection, PictureId picture) {
  return Query(collection,
               "SELECT c.id FROM located_pictures AS p JOIN contents AS c USING (fingerprint, "
               "file_hash) "
               "WHERE p.id = ? AND checked",
               picture)
      .FirstInteger();
}

std::vector<Picture> PicturesWith(const Collection& collection, ContentId content) {
  const std::vector<PictureId> ids =
      Query(collection,
            "SELECT p.id FROM contents AS c JOIN located_pictures AS p "
            "USING (fingerprint, file_hash) WHERE c.id = ? ORDER BY offline, p.id",
            content)
          .Integers();
  std::vector<Picture> pictures;
  for (std::optional<Picture>& picture : LoadPictures(collection, ids)) {
    if (picture) pictures.push_back(std::move(*picture));
  }
  return pictures;
}

std::optional<CopySignature> LoadCopySignature(const Collection& collection, ContentId content) {
  Query row(collection, "SELECT signature FROM keypoints WHERE content = ?", content);
  return row.Next() ? std::optional(StoredCopySignature(row.View(0))) : std::nullopt;
}

std::size_t CountContentsAfter(const Collection& collection, ContentId after) {
  return Query(collection, "SELECT count(*) FROM contents WHERE id > ?", after)
      .FirstInteger()
      .value_or(0);
}

void ForEachCopySignature(const Collection& collection, ContentId after,
                          const std::function<void(ContentId, const CopySignature&)>& visit) {
  Query row(collection, "SELECT content, signature FROM keypoints WHERE content > ?", after);
  while (row.Next()) visit(row.Integer(0), StoredCopySignature(row.View(1)));
}

void SavePair(Collection& collection, const ContentPair& pair) {
  if (pair.verdict == Verdict{}) {
    return Execute(collection,
                   "DELETE FROM content_pairs WHERE (first, second) IN (VALUES (?1, ?2), (?2, ?1))",
                   pair.first, pair.second);
  }
  const Differences differences = pair.verdict.value_or(Verdict{}).differences;
  Execute(collection, "REPLACE INTO content_pairs VALUES (?1, ?2, ?3, ?4), (?2, ?1, ?3, ?5)",
          pair.first, pair.second,
          pair.verdict ? static_cast<int>(pair.verdict->likeness) : kWaitingLikeness, differences,
          Reversed(differences));
}

std::vector<ContentPair> PairsOf(const Collection& collection, ContentId first) {
  Query rows(collection, "SELECT * FROM content_pairs WHERE first = ?", first);
  return ReadContentPairs(rows);
}

std::vector<ContentPair> WaitingPairs(const Collection& collection) {
  Query rows(collection,
             "SELECT * FROM content_pairs WHERE likeness = ? AND first < second AND " +
                 IsContentOnline("first") + " AND " + IsContentOnline("second"),
             kWaitingLikeness);
  return ReadContentPairs(rows);
}

std::vector<ContentId> UncheckedContents(const Collection& collection) {
  return Query(collection, "SELECT id FROM contents WHERE NOT checked").Integers();
}

void MarkChecked(Collection& collection, std::span<const ContentId> contents) {
  Query mark(collection, "UPDATE contents SET checked = 1 WHERE id = ?");
  for (const ContentId content : contents) mark.Restart(content).Run();
}

std::vector<ContentId> BurstFramesToMeasure(const Collection& collection) {
  return Query(collection,
               "SELECT id FROM contents WHERE original_sharpness IS NULL "
               "AND id IN (SELECT first FROM content_pairs WHERE likeness = ?) AND " +
                   IsContentOnline("contents.id"),
               static_cast<int>(Likeness::kBurst))
      .Integers();
}

void SaveOriginalSharpness(Collection& collection, ContentId content, float sharpness) {
  Execute(collection, "UPDATE contents SET original_sharpness = ? WHERE id = ?",
          std::lround(100 * sharpness), content);
}

}  // namespace akin
