#include "core/store/keywords/edits.h"

#include "core/store/query.h"

namespace akin {
namespace {

// A picture with the stamp 0 has not had its metadata read.
const std::string kWrittenAndRead =
    "NOT pending AND EXISTS (SELECT 1 FROM located_pictures WHERE id = picture AND "
    "metadata_stamp != 0 AND NOT offline) ";
const std::string kKeywordIsContradicted =
    kWrittenAndRead +
    "AND present != EXISTS (SELECT 1 FROM file_keywords JOIN pictures USING (file) "
    "WHERE id = picture AND keyword = keyword_edits.keyword)";
const std::string kRatingIsContradicted =
    kWrittenAndRead +
    "AND rating != coalesce((SELECT metadata.rating FROM metadata JOIN pictures USING (file) "
    "WHERE id = picture), 0)";

}  // namespace

PictureEdits LoadEdits(const Collection& collection, PictureId picture) {
  PictureEdits edits;
  Query keyword(collection, "SELECT keyword, present, pending FROM keyword_edits WHERE picture = ?",
                picture);
  while (keyword.Next()) {
    edits.keywords.push_back({keyword.Text(0), keyword.Integer(1) != 0, keyword.Integer(2) != 0});
  }
  Query rating(collection, "SELECT rating, former, pending FROM rating_edits WHERE picture = ?",
               picture);
  if (rating.Next()) {
    edits.rating = {static_cast<int>(rating.Integer(0)), static_cast<int>(rating.Integer(1)),
                    rating.Integer(2) != 0};
  }
  return edits;
}

void AddEdits(Collection& collection, PictureId picture, const PictureEdits& edits) {
  Query add(collection, "INSERT OR IGNORE INTO keyword_edits VALUES (?, ?, ?, ?)");
  for (const auto& [keyword, present, pending] : edits.keywords) {
    add.Restart(picture, keyword, present, pending).Run();
  }
  if (const auto& rating = edits.rating) {
    Execute(collection, "INSERT OR IGNORE INTO rating_edits VALUES (?, ?, ?, ?)", picture,
            rating->stars, rating->former, rating->pending);
  }
  NoteEdits(collection);
}

void DeleteEdits(Collection& collection, PictureId picture) {
  Execute(collection, "DELETE FROM keyword_edits WHERE picture = ?", picture);
  Execute(collection, "DELETE FROM rating_edits WHERE picture = ?", picture);
  NoteEdits(collection);
}

std::vector<PictureId> PicturesWithPendingEdits(const Collection& collection) {
  return Query(collection,
               "SELECT id FROM pictures WHERE id IN (SELECT picture FROM keyword_edits WHERE "
               "pending UNION SELECT picture FROM rating_edits WHERE pending)")
      .Integers();
}

// An edit without a row was undone meanwhile, so its opposite has to be written.
void MarkWritten(Collection& collection, PictureId picture, const PictureEdits& edits) {
  for (const KeywordEdit& edit : edits.keywords) {
    if (!edit.pending) continue;
    Execute(collection,
            "INSERT INTO keyword_edits VALUES (?1, ?2, NOT ?3, 1) "
            "ON CONFLICT DO UPDATE SET pending = present != ?3",
            picture, edit.keyword, edit.present);
  }
  if (edits.rating && edits.rating->pending) {
    Execute(collection,
            "INSERT INTO rating_edits VALUES (?1, ?3, ?2, 1) ON CONFLICT DO UPDATE "
            "SET pending = rating != ?2, former = iif(rating = ?2, former, ?2)",
            picture, edits.rating->stars, edits.rating->former);
  }
  NoteEdits(collection);
}

std::vector<PictureId> PicturesWithContradictedEdits(const Collection& collection) {
  return Query(collection, "SELECT picture FROM keyword_edits WHERE " + kKeywordIsContradicted +
                               " UNION SELECT picture FROM rating_edits WHERE " +
                               kRatingIsContradicted)
      .Integers();
}

void DropContradictedEdits(Collection& collection, PictureId picture) {
  Execute(collection, "DELETE FROM keyword_edits WHERE picture = ? AND " + kKeywordIsContradicted,
          picture);
  Execute(collection, "DELETE FROM rating_edits WHERE picture = ? AND " + kRatingIsContradicted,
          picture);
  NoteEdits(collection);
}

void RenewContradictedEdits(Collection& collection, PictureId picture) {
  const std::string renew = " SET pending = 1 WHERE picture = ? AND ";
  Execute(collection, "UPDATE keyword_edits" + renew + kKeywordIsContradicted, picture);
  Execute(collection, "UPDATE rating_edits" + renew + kRatingIsContradicted, picture);
  NoteEdits(collection);
}

void NoteEdits(Collection& collection) {
  Execute(collection, "UPDATE filter_stamps SET edits = random()");
}

}  // namespace akin
