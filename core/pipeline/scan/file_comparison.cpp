#include "core/pipeline/scan/file_comparison.h"

#include <algorithm>
#include <utility>

#include "core/image/extensions.h"

namespace akin {

KnownFile TakeKnownFile(std::vector<KnownFile>& directory, const std::string& name) {
  const auto found = std::ranges::lower_bound(directory, name, {}, &KnownFile::name);
  if (found == directory.end() || found->name != name) return {};
  return {.state = found->state,
          .picture = std::exchange(found->picture, 0),
          .skipped = std::exchange(found->skipped, false),
          .retry = found->retry,
          .metadata_stamp = found->metadata_stamp};
}

FileComparison::FileComparison(const Collection& collection, bool retry_skipped, Changes& changes)
    : retry_skipped_(retry_skipped),
      changes_(changes),
      select_(collection,
              "SELECT name, size, modified, touched, id, 0, 0, metadata_stamp "
              "FROM located_pictures "
              "WHERE directory = (SELECT id FROM directories WHERE path = ?1) UNION ALL "
              "SELECT name, size, modified, touched, 0, retry, reason = '', 0 FROM skipped "
              "WHERE directory = (SELECT id FROM directories WHERE path = ?1) ORDER BY 1") {}

std::vector<KnownFile> FileComparison::Load(const std::string& key) {
  std::vector<KnownFile> files;
  if (changes_.away.contains(key)) return files;
  for (Query& row = select_.Restart(Blob{key}); row.Next();) {
    if (files.empty() || files.back().name != row.View(0)) files.push_back({row.Text(0)});
    KnownFile& known = files.back();
    known.state = {row.Integer(1), row.Integer(2), row.Integer(3)};
    if (const PictureId picture = row.Integer(4); picture != 0) {
      known.picture = picture;
      known.metadata_stamp = row.Integer(7);
    } else {
      known.skipped = true;
      known.retry = row.Integer(5) != 0 || (retry_skipped_ && row.Integer(6) == 0);
    }
  }
  return files;
}

void FileComparison::Compare(const std::string& key, const ListedFile& file,
                             const KnownFile& known) {
  if (!changes_.inhabited.contains(key) && (known.picture != 0 || HasPictureExtension(file.name))) {
    changes_.inhabited.insert(key);
  }
  const auto add_to = [&](std::vector<ChangedFile>& list) {
    list.push_back({key + file.name, file.state, known.picture, file.metadata_stamp});
  };
  if ((known.picture == 0 && !known.skipped) || known.retry || !known.state.Matches(file.state)) {
    return add_to(changes_.changed_files);
  }
  if (known.picture == 0) return;
  const bool stale = known.metadata_stamp != file.metadata_stamp;
  if (stale) add_to(changes_.stale_metadata);
  ++(stale && known.metadata_stamp != 0 ? changes_.changed_sidecars : changes_.unchanged);
}

void FileComparison::NoteAbsent(const std::string& path, const KnownFile& known) {
  if (known.picture != 0) absent_.emplace_back(path, known.picture);
  if (known.skipped) changes_.vanished_skips.push_back(path);
}

void FileComparison::Finish() {
  for (const auto& [path, picture] : absent_) {
    if (!changes_.Unreached(path)) changes_.vanished.push_back(picture);
  }
  std::erase_if(changes_.vanished_skips,
                [&](const std::string& path) { return changes_.Unreached(path); });
}

}  // namespace akin
