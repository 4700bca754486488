#include "core/store/exclusions.h"

#include <xxhash.h>

#include <algorithm>
#include <cstring>

#include "core/platform/directory.h"
#include "core/store/paths.h"
#include "core/store/query.h"

namespace akin {

// A deleted folder's inode is soon given to another, so it does not suffice.
bool FolderIdentity::IsSameFolder(const FolderIdentity& other) const {
  return stamp == other.stamp && (stamp.born != 0 || HasSameEntries(other));
}

bool FolderIdentity::HasSameEntries(const FolderIdentity& other) const {
  const std::size_t shared = std::ranges::count_if(
      sample, [&](std::uint64_t hash) { return other.sample.contains(hash); });
  return 2 * shared > std::max(sample.size(), other.sample.size());
}

std::optional<FolderIdentity> IdentifyFolder(const std::filesystem::path& folder) {
  constexpr std::size_t kSampleSize = 16;
  const std::optional<FolderStamp> stamp = StampOf(folder);
  if (!stamp) return std::nullopt;
  std::map<std::uint64_t, std::string>
      names;  // The first by hash, which new entries seldom change.
  ReadDirectory(folder, [&](std::string_view name) {
    if (IsPassedOver(folder.native(), name)) return false;
    names.emplace(XXH3_64bits(name.data(), name.size()), name);
    if (names.size() > kSampleSize) names.erase(std::prev(names.end()));
    return false;
  });
  FolderIdentity identity{*stamp};
  for (const auto& [hash, name] : names) {
    // Subfolders such as "01" to "12" tell little, so they count with the folder's own name.
    const FileStatus status = StatusOf(folder / name).value_or(FileStatus());
    const std::string detail = status.type == FileStatus::Type::kFile
                                   ? std::to_string(status.state.size)
                                   : folder.filename().native();
    identity.sample.insert(XXH3_64bits_withSeed(detail.data(), detail.size(), hash));
  }
  return identity;
}

std::map<std::filesystem::path, FolderIdentity> LoadExclusions(const Collection& collection) {
  std::map<std::filesystem::path, FolderIdentity> exclusions;
  for (Query row(collection, "SELECT path, inode, born, sample FROM exclusions"); row.Next();) {
    FolderIdentity& identity = exclusions[row.View(0)] = {{row.Integer(1), row.Integer(2)}};
    std::uint64_t hash = 0;
    for (std::string_view rest = row.View(3); rest.size() >= sizeof hash;
         rest.remove_prefix(sizeof hash)) {
      std::memcpy(&hash, rest.data(), sizeof hash);
      identity.sample.insert(hash);
    }
  }
  return exclusions;
}

void SaveExclusion(Collection& collection, const std::filesystem::path& folder,
                   const FolderIdentity& identity) {
  const std::vector hashes(identity.sample.begin(), identity.sample.end());
  Execute(collection, "REPLACE INTO exclusions (path, inode, born, sample) VALUES (?, ?, ?, ?)",
          folder, identity.stamp.inode, identity.stamp.born,
          Blob{{reinterpret_cast<const char*>(hashes.data()), hashes.size() * sizeof hashes[0]}});
}

}  // namespace akin
