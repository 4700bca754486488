#include "core/pipeline/scan/changes.h"

#include <algorithm>

#include "core/store/paths.h"
#include "core/store/query.h"

namespace akin {
namespace {

namespace fs = std::filesystem;

bool IsWithinAny(std::string_view path, const std::vector<fs::path>& folders) {
  return std::ranges::any_of(folders,
                             [&](const fs::path& folder) { return IsWithin(path, folder); });
}

// Returns whether any row changed.
bool SetOfflineFlags(Collection& collection, const std::string& table, const Changes& changes) {
  std::vector<fs::path> flipped;
  for (Query row(collection, "SELECT path, offline FROM " + table); row.Next();) {
    const std::string path = row.Text(0);
    const bool offline = IsWithinAny(path, changes.offline) && !changes.inhabited.contains(path);
    if (changes.InScope(path) && offline != (row.Integer(1) != 0)) flipped.emplace_back(path);
  }
  Query flip(collection, "UPDATE " + table + " SET offline = NOT offline WHERE path = ?");
  for (const fs::path& path : flipped) flip.Restart(path).Run();
  return !flipped.empty();
}

void RecordLinksAndMounts(Collection& collection,
                          std::map<std::string, std::string> links_and_mounts) {
  std::vector<fs::path> outdated;
  for (Query row(collection, "SELECT path, target FROM links_and_mounts"); row.Next();) {
    const auto found = links_and_mounts.find(row.Text(0));
    if (found != links_and_mounts.end() && found->second == row.View(1)) {
      links_and_mounts.erase(found);
    } else {
      outdated.emplace_back(row.View(0));
    }
  }
  Query remove(collection, "DELETE FROM links_and_mounts WHERE path = ?");
  for (const fs::path& path : outdated) remove.Restart(path).Run();
  Query add(collection, "INSERT INTO links_and_mounts VALUES (?, ?)");
  for (const auto& [path, target] : links_and_mounts) add.Restart(Blob{path}, Blob{target}).Run();
}

}  // namespace

bool Changes::InScope(std::string_view path) const {
  // No key begins with another, so only the last one up to the path can hold it.
  const std::string key = std::string(path) + '/';
  const auto after = passed_over.upper_bound(key);
  return IsWithinAny(path, scope) &&
         (after == passed_over.begin() || !key.starts_with(*std::prev(after)));
}

bool Changes::HasPicturesWithin(const fs::path& folder) const {
  const auto next = inhabited.lower_bound(DirectoryKey(folder));
  return next != inhabited.end() && IsWithin(*next, folder);
}

bool Changes::Unreached(std::string_view path) const {
  const auto holds_it = [&](const SkippedFile& folder) { return IsWithin(path, folder.path); };
  return IsWithinAny(path, offline) || std::ranges::any_of(unreadable, holds_it);
}

bool RecordFolderStates(Collection& collection, const Changes& changes) {
  WriteTransaction transaction(collection);
  for (const std::string& path : changes.vanished_skips) ForgetSkip(collection, path);
  for (const SkippedFile& folder : changes.unreadable) {
    RecordSkip(collection, {DirectoryKey(folder.path)}, folder.reason, true);
  }
  RecordLinksAndMounts(collection, changes.links_and_mounts);
  const bool folders_changed = SetOfflineFlags(collection, "folders", changes);
  const bool directories_changed = SetOfflineFlags(collection, "directories", changes);
  transaction.Commit();
  return folders_changed || directories_changed;
}

void RecordSkip(Collection& collection, const ChangedFile& file, const std::string& reason,
                bool retry) {
  const fs::path path = file.path;
  Execute(collection, "REPLACE INTO skipped VALUES (?, ?, ?, ?, ?, ?, ?)",
          DirectoryId(collection, path.parent_path()), path.filename(), file.state.size,
          file.state.modified, file.state.touched, retry, reason);
}

void ForgetSkip(Collection& collection, const fs::path& path) {
  Execute(collection,
          "DELETE FROM skipped WHERE directory = (SELECT id FROM directories WHERE path = ?) "
          "AND name = ?",
          Blob{DirectoryKey(path.parent_path())}, path.filename());
}

}  // namespace akin
