#pragma once

#include <filesystem>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "core/base/timeout_executor.h"
#include "core/pipeline/decoder_pool.h"
#include "core/pipeline/scan/changes.h"
#include "core/platform/mounts.h"

namespace akin {

// Keeps each directory with the volume that it was read from, through one update.
class Volumes {
 public:
  Volumes(Collection& collection, TimeoutExecutor& executor);

  // Before the scan: gives the directories of volumes that are mounted elsewhere, or are back,
  // their present paths. Returns whether there were any.
  bool Follow();

  // Keys of the directories whose volumes are not at their paths. A scan must leave them alone.
  std::set<std::string> AwayDirectories() const;

  // Whether the scan has shown that a drive is another with the same serial number. It must then be
  // repeated.
  bool NoticeNewTwins(const Changes& changes, DecoderPool& decoders, const Job& job);

  // After the scan: notes which volume its pictures were seen on, and adds those that are away to
  // `changes.offline`.
  void Record(Changes& changes);

 private:
  struct Volume {
    Mount mount;
    std::set<std::filesystem::path> other_places;  // Where else it was mounted when last seen.
  };

  const Mount* MountOf(std::string_view key) const;
  bool IsAt(std::int64_t volume, std::string_view key) const;
  std::set<std::filesystem::path> PlacesOf(const Mount& mount) const;
  std::int64_t IdOf(const Mount& mount);

  bool FollowVolume(std::int64_t id, const Volume& volume);
  void MoveDirectory(const std::string& from, const std::string& to);
  void Displace(const std::string& key);

  Collection& collection_;
  TimeoutExecutor& executor_;
  std::vector<Mount> mounts_;
  std::map<std::int64_t, Volume> volumes_;
  std::map<std::string, std::string> links_;  // Their targets, by their paths.
};

}  // namespace akin
