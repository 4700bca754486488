#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <set>

#include "core/platform/mounts.h"
#include "core/store/collection.h"

// What an excluded folder is recognised by when it turns up under another path.
namespace akin {

struct FolderIdentity {
  // On one volume, which keeps its inodes.
  bool IsSameFolder(const FolderIdentity& other) const;
  // After a move to another volume, or on a card that numbers its files anew at each mount.
  bool HasSameEntries(const FolderIdentity& other) const;
  bool operator==(const FolderIdentity&) const = default;

  FolderStamp stamp;
  std::set<std::uint64_t> sample;  // Hashes of the names and sizes of a few entries.
};

// Nothing if it is not there. Opens no file.
std::optional<FolderIdentity> IdentifyFolder(const std::filesystem::path& folder);

// An identity is empty until its folder has been seen.
std::map<std::filesystem::path, FolderIdentity> LoadExclusions(const Collection& collection);
void SaveExclusion(Collection& collection, const std::filesystem::path& folder,
                   const FolderIdentity& identity);

}  // namespace akin
