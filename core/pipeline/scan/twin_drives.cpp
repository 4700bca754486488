#include "core/pipeline/scan/twin_drives.h"

#include <fmt/core.h>

#include <algorithm>
#include <ranges>

#include "core/image/copies/edit_check.h"
#include "core/image/extensions.h"
#include "core/store/paths.h"
#include "core/store/query.h"

namespace akin {
namespace {

namespace fs = std::filesystem;

struct KnownTwin {
  std::int64_t id = 0;
  std::string identity;
  fs::path point;
};

std::string_view SerialOf(std::string_view identity) {
  return identity.substr(0, identity.find('#'));
}

// The drives of the system and of the collection are never swapped.
std::vector<Mount*> SwappableDrives(const Collection& collection, std::vector<Mount>& mounts) {
  std::set<fs::path> fixed = {fs::path()};
  for (const fs::path& path : {fs::path("/"), collection.File()}) {
    const auto nearest = std::ranges::find_last_if(
        mounts, [&](const Mount& mount) { return IsWithin(path.native(), mount.point); });
    if (!nearest.empty()) fixed.insert(nearest.front().device);
  }
  std::vector<Mount*> drives;
  for (Mount& mount : mounts) {
    if (!fixed.contains(mount.device)) drives.push_back(&mount);
  }
  return drives;
}

// The volumes with this drive's serial number that have pictures, those at its place first.
std::vector<KnownTwin> KnownTwinsOf(const Collection& collection, const Mount& drive) {
  Query row(
      collection,
      "SELECT id, identity, mount_point FROM volumes WHERE root = ? ORDER BY mount_point != ?",
      drive.root, drive.point);
  Query has_files(collection,
                  "SELECT 1 FROM directories CROSS JOIN files ON directory = directories.id WHERE "
                  "volume = ? LIMIT 1");
  std::vector<KnownTwin> twins;
  while (row.Next()) {
    if (SerialOf(row.View(1)) == SerialOf(drive.volume) &&
        has_files.Restart(row.Integer(0)).Next()) {
      twins.push_back({row.Integer(0), row.Text(1), row.View(2)});
    }
  }
  return twins;
}

std::string UnusedIdentity(const Mount& drive, const std::vector<KnownTwin>& twins,
                           const std::function<bool(const std::string&)>& is_taken) {
  std::string identity(SerialOf(drive.volume));
  for (int number = 2;
       is_taken(identity) || std::ranges::contains(twins, identity, &KnownTwin::identity);
       ++number) {
    identity = fmt::format("{}#{}", SerialOf(drive.volume), number);
  }
  return identity;
}

// FAT keeps local time, in steps of two seconds, so times may shift by whole time zones.
bool HasSizeAndTime(const FileState& found, const FileState& known) {
  constexpr std::int64_t kQuarterHour = 900;
  const std::int64_t shift =
      std::abs(found.modified / 1'000'000'000 - known.modified / 1'000'000'000);
  return found.size == known.size && (shift + 2) % kQuarterHour <= 4;
}

// Whether any file of the twin lies on the drive as it did. One that does not answer may hold them.
bool HoldsAnyFileOf(const Collection& collection, const KnownTwin& twin, const Mount& drive,
                    TimeoutExecutor& executor) {
  constexpr std::size_t kFilesAtOnce = 256;
  Query row(collection,
            "SELECT path, name, size, modified FROM directories CROSS JOIN files ON directory = "
            "directories.id WHERE volume = ?",
            twin.id);
  for (bool more = true; more;) {
    std::vector<std::pair<fs::path, FileState>> files;
    while (files.size() < kFilesAtOnce && (more = row.Next())) {
      fs::path path = OwnKey(row.View(0)) + row.Text(1);
      if (IsWithin(path.native(), twin.point))
        path = drive.point / path.lexically_relative(twin.point);
      files.emplace_back(path, FileState{.size = row.Integer(2), .modified = row.Integer(3)});
    }
    const auto look = [files](TimeoutExecutor::Steps& steps) {
      return std::ranges::any_of(files, [&](const auto& file) {
        ++steps;
        const std::optional<FileStatus> status = StatusOf(file.first);
        return status && HasSizeAndTime(status->state, file.second);
      });
    };
    if (executor.Await(executor.Submit(look)).value_or(true)) return true;
  }
  return false;
}

bool IsAnyMovedOrEdited(const Collection& collection, const KnownTwin& twin,
                        const std::vector<const ChangedFile*>& files, DecoderPool& decoders,
                        const Job& job) {
  constexpr int kMostDecoded = 8;
  Query moved(collection,
              "SELECT 1 FROM files CROSS JOIN directories ON directory = directories.id WHERE size "
              "= ? AND modified = ? AND volume = ?");
  int decoded = 0;
  return std::ranges::any_of(files, [&](const ChangedFile* file) {
    if (moved.Restart(file->state.size, file->state.modified, twin.id).Next()) return true;
    if (file->former == 0 || ++decoded > kMostDecoded) return false;
    Bytes thumbnail;
    try {
      decoders.Read(file->path,
                    [&](Decoder& with) { thumbnail = with.Thumbnail(file->path, job.stop); });
    } catch (const DecodeError&) {
      return false;
    }
    return IsEditOf(thumbnail, LoadThumbnail(collection, file->former));
  });
}

}  // namespace

void TellTwinsApart(const Collection& collection, TimeoutExecutor& executor,
                    std::vector<Mount>& mounts) {
  std::vector<const Mount*> settled;
  const auto taken_for = [&](const Mount& drive) {
    return [&](const std::string& identity) {
      return std::ranges::any_of(settled, [&](const Mount* other) {
        return other->volume == identity && other->root == drive.root &&
               other->device != drive.device;
      });
    };
  };
  const auto settle = [&](Mount* drive, const std::string& identity) {
    drive->volume = identity;
    settled.push_back(drive);
  };
  std::vector<Mount*> open = SwappableDrives(collection, mounts);
  // Of clones that are in at once, each first claims what was last seen at its own place.
  for (const bool own_place : {true, false}) {
    std::erase_if(open, [&](Mount* drive) {
      for (const KnownTwin& twin : KnownTwinsOf(collection, *drive)) {
        if ((twin.point == drive->point) == own_place && !taken_for(*drive)(twin.identity) &&
            HoldsAnyFileOf(collection, twin, *drive, executor)) {
          settle(drive, twin.identity);
          return true;
        }
      }
      return false;
    });
  }
  // The others are new, or else the only one that was ever here, with all its files changed.
  for (Mount* drive : open) {
    const std::vector<KnownTwin> twins = KnownTwinsOf(collection, *drive);
    const bool alone = std::ranges::count(twins, drive->point, &KnownTwin::point) == 1 &&
                       !taken_for(*drive)(twins[0].identity);
    settle(drive, alone ? twins[0].identity : UnusedIdentity(*drive, twins, taken_for(*drive)));
  }
}

bool NameNewTwins(const Collection& collection, const Changes& changes, DecoderPool& decoders,
                  TimeoutExecutor& executor, const Job& job, std::vector<Mount>& mounts) {
  bool any = false;
  for (Mount* drive : SwappableDrives(collection, mounts)) {
    std::vector<const ChangedFile*> files;
    for (const ChangedFile& file : changes.changed_files) {
      if (IsWithin(file.path, drive->point) && HasPictureExtension(file.path))
        files.push_back(&file);
    }
    if (files.empty()) continue;
    const std::vector<KnownTwin> twins = KnownTwinsOf(collection, *drive);
    const auto twin = std::ranges::find(twins, drive->volume, &KnownTwin::identity);
    if (twin == twins.end() || HoldsAnyFileOf(collection, *twin, *drive, executor) ||
        IsAnyMovedOrEdited(collection, *twin, files, decoders, job)) {
      continue;
    }
    drive->volume = UnusedIdentity(*drive, twins, [&](const std::string& identity) {
      return std::ranges::contains(mounts, identity, &Mount::volume);
    });
    any = true;
  }
  return any;
}

}  // namespace akin
