#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace akin {

struct Mount {
  // The file system's UUID or serial number, or its type and where it comes from, as for a share.
  std::string volume;
  std::filesystem::path root;  // The folder of the volume that is mounted; mostly "/".
  std::filesystem::path point;
  std::filesystem::path device;  // Only of a drive. Its name may change whenever it is attached.

  bool operator==(const Mount& other) const {
    return volume == other.volume && root == other.root && point == other.point;
  }
};

// One for each mount point. Asks local drives, but no network.
std::vector<Mount> ListMounts();

// A folder keeps these when it is renamed or moved on its volume.
struct FolderStamp {
  std::int64_t inode = 0;
  std::int64_t born = 0;  // In nanoseconds since 1970; 0 if the file system does not say.

  bool operator==(const FolderStamp&) const = default;
};

std::optional<FolderStamp> StampOf(const std::filesystem::path& folder);

}  // namespace akin
