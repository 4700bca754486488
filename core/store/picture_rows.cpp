#include "core/store/picture_rows.h"

#include <algorithm>
#include <chrono>

#include "core/base/text.h"
#include "core/store/filter/blocks.h"
#include "core/store/paths.h"
#include "core/store/query.h"

namespace akin {

namespace fs = std::filesystem;

std::int64_t RaiseRevision(Collection& collection) {
  const auto now = std::chrono::system_clock::now().time_since_epoch();
  return *Query(collection, "UPDATE state SET revision = max(revision + 1, ?) RETURNING revision",
                std::chrono::floor<std::chrono::microseconds>(now).count())
              .FirstInteger();
}

PictureId NewPictureId(Collection& collection) {
  return *Query(collection,
                "UPDATE state SET last_picture = last_picture + 1 RETURNING last_picture")
              .FirstInteger();
}

std::int64_t DirectoryId(Collection& collection, const fs::path& folder) {
  const std::string key = DirectoryKey(folder);
  Query known(collection, "SELECT id FROM directories WHERE path = ?", Blob{key});
  if (known.Next()) return known.Integer(0);
  return *Query(collection, "INSERT INTO directories (path) VALUES (?) RETURNING id", Blob{key})
              .FirstInteger();
}

bool HasPicture(const Collection& collection, PictureId id) {
  return Query(collection, "SELECT 1 FROM pictures WHERE id = ?", id).Next();
}

std::optional<PictureId> PictureAt(const Collection& collection, const fs::path& path) {
  return Query(collection, "SELECT id FROM located_pictures WHERE directory_path = ? AND name = ?",
               Blob{DirectoryKey(path.parent_path())}, path.filename())
      .FirstInteger();
}

PictureId AddPicture(Collection& collection, const fs::path& path, const FileState& state,
                     const PictureFacts& facts, const PictureContent& content) {
  const std::string folded = FoldName(path.filename().native());
  const std::int64_t file =
      *Query(
           collection,
           "INSERT INTO files (directory, name, size, modified, touched, inode, file_hash, taken, "
           "dated, folded_name, sort_key, content_hash) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, "
           "?) RETURNING id",
           DirectoryId(collection, path.parent_path()), path.filename(), state.size, state.modified,
           state.touched, state.inode, facts.hashes.sampled, facts.taken, facts.dated, Blob{folded},
           Blob{SortKey(folded)}, facts.hashes.whole)
           .FirstInteger();
  const PictureId id = NewPictureId(collection);
  Execute(collection, "INSERT INTO pictures VALUES (?, ?, ?, ?, ?, ?)", id, file, facts.fingerprint,
          facts.width, facts.height, RaiseRevision(collection));
  Execute(collection, "INSERT INTO thumbnails VALUES (?, ?)", id, content.thumbnail);
  FeatureWriter(collection).Write(id, content.features);
  return id;
}

void PlacePicture(Collection& collection, PictureId id, const fs::path& path,
                  const FileState& state) {
  const std::string folded = FoldName(path.filename().native());
  Execute(
      collection,
      "UPDATE files SET directory = ?, name = ?, size = ?, modified = ?, touched = ?, inode = ?, "
      "folded_name = ?, sort_key = ? WHERE id = (SELECT file FROM pictures WHERE id = ?)",
      DirectoryId(collection, path.parent_path()), path.filename(), state.size, state.modified,
      state.touched, state.inode, Blob{folded}, Blob{SortKey(folded)}, id);
}

void StoreFacts(Collection& collection, PictureId id, const PictureFacts& facts) {
  Execute(collection,
          "UPDATE files SET file_hash = ?, content_hash = ?, taken = ?, dated = ? "
          "WHERE id = (SELECT file FROM pictures WHERE id = ?)",
          facts.hashes.sampled, facts.hashes.whole, facts.taken, facts.dated, id);
  Execute(collection, "UPDATE pictures SET fingerprint = ?, width = ?, height = ? WHERE id = ?",
          facts.fingerprint, facts.width, facts.height, id);
}

void ReplaceContent(Collection& collection, PictureId id, const PictureContent& content) {
  Execute(collection, "REPLACE INTO thumbnails VALUES (?, ?)", id, content.thumbnail);
  Execute(collection, "DELETE FROM features WHERE picture = ?", id);
  Execute(collection, "DELETE FROM signatures WHERE picture = ?", id);
  SaveFeatures(collection, id, content.features);
}

void RemovePictures(Collection& collection, std::span<const PictureId> pictures) {
  constexpr std::size_t kPart = 1000;
  const BulkChange bulk(collection);  // The caller's next commit refreshes the blocks.
  for (std::size_t begin = 0; begin < pictures.size(); begin += kPart) {
    WriteTransaction transaction(collection);
    Query remember(collection,
                   "REPLACE INTO missing_pictures "
                   "SELECT id, path, size, file_hash, fingerprint, taken, jpeg "
                   "FROM located_pictures JOIN thumbnails ON picture = id "
                   "WHERE id = ?1 AND EXISTS (SELECT 1 FROM named_pictures WHERE picture = ?1)");
    Query remove(collection,
                 "DELETE FROM files WHERE id = (SELECT file FROM pictures WHERE id = ?)");
    for (const PictureId id : pictures.subspan(begin, std::min(kPart, pictures.size() - begin))) {
      remember.Restart(id).Run();
      remove.Restart(id).Run();
    }
    RaiseRevision(collection);
    transaction.Commit();
  }
}

}  // namespace akin
