#include "core/store/missing_pictures.h"

#include <algorithm>

#include "core/image/copies/edit_check.h"
#include "core/image/extensions.h"
#include "core/store/picture_rows.h"
#include "core/store/query.h"

namespace akin {
namespace {

// Best first: those with the same content, by how much of the path they share. Failing those, an
// edit of it at its path.
std::vector<PictureId> PicturesMatching(const Collection& collection,
                                        const PictureIdentity& identity, const Bytes& thumbnail) {
  std::vector<PictureId> same =
      Query(collection,
            // An OR across two tables would scan them.
            "SELECT id FROM located_pictures WHERE id IN (SELECT id FROM pictures WHERE "
            "fingerprint = ?3 UNION ALL SELECT id FROM located_pictures WHERE size = ?5 AND "
            "file_hash = ?4 AND ?6) ORDER BY path != ?1, name != ?2, path",
            identity.path, identity.path.filename(), identity.fingerprint, identity.file_hash,
            identity.size, FileHashCoversEdits(identity.path.native()))
          .Integers();
  const std::optional<PictureId> in_place = PictureAt(collection, identity.path);
  if (!same.empty() || !in_place) return same;
  const bool is_edit = thumbnail.empty()
                           ? LoadIdentity(collection, *in_place)->taken == identity.taken
                           : IsEditOf(LoadThumbnail(collection, *in_place), thumbnail);
  if (is_edit) same.push_back(*in_place);
  return same;
}

}  // namespace

std::optional<PictureIdentity> LoadIdentity(const Collection& collection, PictureId id) {
  const std::string select = "SELECT path, size, file_hash, fingerprint, taken FROM ";
  Query row(collection,
            select + "located_pictures WHERE id = ?1 UNION ALL " + select +
                "missing_pictures WHERE id = ?1",
            id);
  if (!row.Next()) return std::nullopt;
  return PictureIdentity{row.View(0), row.Integer(1), static_cast<std::uint64_t>(row.Integer(2)),
                         static_cast<std::uint64_t>(row.Integer(3)), row.Integer(4)};
}

Bytes LoadMissingThumbnail(const Collection& collection, PictureId id) {
  Query row(collection, "SELECT thumbnail FROM missing_pictures WHERE id = ?", id);
  return row.Next() ? row.Data(0) : Bytes();
}

void AddMissing(Collection& collection, PictureId id, const PictureIdentity& identity,
                const Bytes& thumbnail) {
  Execute(collection, "INSERT OR IGNORE INTO missing_pictures VALUES (?, ?, ?, ?, ?, ?, ?)", id,
          identity.path, identity.size, identity.file_hash, identity.fingerprint, identity.taken,
          thumbnail);
}

PictureId FindOrAddMissing(Collection& collection, const PictureIdentity& identity,
                           const Bytes& thumbnail) {
  Query missing(collection, "SELECT id FROM missing_pictures WHERE path = ? AND fingerprint = ?",
                identity.path, identity.fingerprint);
  if (missing.Next()) return missing.Integer(0);
  const std::vector<PictureId> matches = PicturesMatching(collection, identity, thumbnail);
  if (!matches.empty()) return matches.front();
  const PictureId id = NewPictureId(collection);
  AddMissing(collection, id, identity, thumbnail);
  return id;
}

void ForgetUnusedMissingPictures(Collection& collection) {
  Execute(collection,
          "DELETE FROM missing_pictures WHERE id NOT IN (SELECT picture FROM named_pictures)");
}

bool RestoreMissingPictures(Collection& collection) {
  const auto is_unmarked = [&](PictureId id) {
    return !Query(collection, "SELECT 1 FROM named_pictures WHERE picture = ?", id).Next();
  };
  WriteTransaction transaction(collection);
  ForgetUnusedMissingPictures(collection);
  bool any = false;
  for (const PictureId id : Query(collection, "SELECT id FROM missing_pictures").Integers()) {
    const std::vector<PictureId> matches = PicturesMatching(
        collection, *LoadIdentity(collection, id), LoadMissingThumbnail(collection, id));
    const auto match = std::ranges::find_if(matches, is_unmarked);
    if (match == matches.end()) continue;
    Execute(collection, "UPDATE pictures SET id = ?, revision = ? WHERE id = ?", id,
            RaiseRevision(collection), *match);
    Execute(collection, "DELETE FROM missing_pictures WHERE id = ?", id);
    any = true;
  }
  transaction.Commit();
  return any;
}

}  // namespace akin
