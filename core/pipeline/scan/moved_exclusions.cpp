#include "core/pipeline/scan/moved_exclusions.h"

#include <algorithm>

#include "core/store/folders.h"
#include "core/store/paths.h"
#include "core/store/query.h"

namespace akin {

namespace fs = std::filesystem;

MovedExclusions::MovedExclusions(Collection& collection, TimeoutExecutor& executor)
    : collection_(collection), executor_(executor), moved_(LoadExclusions(collection)) {
  if (!moved_.empty()) FindMoved();
  if (!moved_.empty()) RecogniseAddedFolders();
}

void MovedExclusions::FindMoved() {
  auto identities = executor_.Await(executor_.Submit([all = moved_](TimeoutExecutor::Steps& steps) {
    std::map<fs::path, std::optional<FolderIdentity>> found;
    for (const auto& [path, identity] : all) {
      found[path] = IdentifyFolder(path);
      ++steps;
    }
    return found;
  }));
  if (!identities) return;  // A drive hangs, so any of them may have moved.
  for (const auto& [path, now] : *identities) {
    const FolderIdentity before = moved_.at(path);
    if (!now) {
      absent_.insert(path);
    } else if (before == FolderIdentity() || *now == before || now->IsSameFolder(before)) {
      if (*now != before) SaveExclusion(collection_, path, *now);
      moved_.erase(path);
    } else {
      replacements_[path] = *now;
    }
  }
}

void MovedExclusions::RecogniseAddedFolders() {
  for (const fs::path& folder : Coverage(collection_).folders) {
    if (HoldsPictures(collection_, folder)) continue;
    for (fs::path above = folder; above.has_relative_path(); above = above.parent_path()) {
      if (!Recognise(above, above)) continue;
      Execute(collection_, "DELETE FROM folders WHERE path = ?", folder);
      break;
    }
  }
}

bool MovedExclusions::Recognise(const fs::path& folder, const fs::path& real) {
  if (moved_.empty()) return false;
  // A copy that was indexed all along does not become excluded when its original goes.
  const bool is_new = !HoldsPictures(collection_, folder);
  const FolderIdentity now = executor_
                                 .Await(executor_.Submit([real, is_new](TimeoutExecutor::Steps&) {
                                   if (is_new)
                                     return IdentifyFolder(real).value_or(FolderIdentity());
                                   return FolderIdentity{StampOf(real).value_or(FolderStamp())};
                                 }))
                                 .value_or(FolderIdentity());
  const auto found = std::ranges::find_if(moved_, [&](const auto& entry) {
    return now.IsSameFolder(entry.second) || now.HasSameEntries(entry.second);
  });
  if (found == moved_.end()) return false;
  const auto& [former, identity] = *found;
  WriteTransaction transaction(collection_);
  if (now.IsSameFolder(identity) && absent_.contains(former)) {
    Execute(collection_, "DELETE FROM exclusions WHERE path = ?", former);
  }
  if (const auto replacement = replacements_.extract(former)) {
    SaveExclusion(collection_, former, replacement.mapped());
  }
  SaveExclusion(collection_, folder, now);
  transaction.Commit();
  return true;
}

void MovedExclusions::AdoptReplacements() {
  for (const auto& [path, identity] : replacements_) SaveExclusion(collection_, path, identity);
}

}  // namespace akin
