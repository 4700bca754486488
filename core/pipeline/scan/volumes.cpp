#include "core/pipeline/scan/volumes.h"

#include <algorithm>
#include <sstream>

#include "core/pipeline/scan/twin_drives.h"
#include "core/store/folders.h"
#include "core/store/paths.h"
#include "core/store/query.h"
#include "core/store/saved_searches.h"

namespace akin {
namespace {

namespace fs = std::filesystem;

// Where a path within `from` lies once `from` is `to`.
fs::path Rebased(const fs::path& path, const fs::path& from, const fs::path& to) {
  return TidyPath(to / path.lexically_relative(from));
}

// Their volumes' ids by their keys; 0 where none is known.
std::map<std::string, std::int64_t> VolumesOfDirectories(const Collection& collection) {
  std::map<std::string, std::int64_t> volumes;
  for (Query row(collection, "SELECT path, volume FROM directories"); row.Next();) {
    volumes.emplace(row.View(0), row.Integer(1));
  }
  return volumes;
}

// The folders, exclusions and searches' limits of a volume whose directories have just moved.
void MoveFolders(Collection& collection, const fs::path& from, const fs::path& to, bool vacant) {
  const Coverage coverage(collection);
  const auto add = [&](const fs::path& folder) {
    if (!HoldsPictures(collection, folder) || coverage.Of(folder) != Coverage::Verdict::kOutside) {
      return;
    }
    Execute(collection, "INSERT OR IGNORE INTO folders (path) VALUES (?)", folder);
  };
  if (coverage.Of(from) == Coverage::Verdict::kCovered) add(to);
  for (const fs::path& folder : coverage.folders) {
    if (!IsWithin(folder.native(), from)) continue;
    const fs::path moved = Rebased(folder, from, to);
    add(moved);
    if (!vacant || HoldsPictures(collection, folder) || !HoldsPictures(collection, moved)) continue;
    Execute(collection, "DELETE FROM folders WHERE path = ?", folder);
  }
  for (const fs::path& folder : coverage.exclusions) {
    if (!IsWithin(folder.native(), from)) continue;
    Execute(collection,
            "INSERT OR IGNORE INTO exclusions (path, inode, born, sample) "
            "SELECT ?, inode, born, sample FROM exclusions WHERE path = ?",
            Rebased(folder, from, to), folder);
    if (Coverage(collection).Of(folder.parent_path()) != Coverage::Verdict::kOutside) continue;
    Execute(collection, "DELETE FROM exclusions WHERE path = ?", folder);
  }
  MoveSearchFolders(collection, [&](fs::path& folder) {
    if (IsWithin(folder.native(), from) && !HoldsPictures(collection, folder)) {
      folder = Rebased(folder, from, to);
    }
  });
}

}  // namespace

Volumes::Volumes(Collection& collection, TimeoutExecutor& executor)
    : collection_(collection), executor_(executor) {
  for (Query row(collection, "SELECT id, identity, root, mount_point, other_places FROM volumes");
       row.Next();) {
    Volume& volume = volumes_[row.Integer(0)] = {{row.Text(1), row.View(2), row.View(3)}};
    std::istringstream places(row.Text(4));
    for (std::string place; std::getline(places, place, '\0');) volume.other_places.insert(place);
  }
  for (Query row(collection, "SELECT path, target FROM links_and_mounts WHERE target != x''");
       row.Next();) {
    links_.emplace(row.View(0), row.View(1));
  }
  // If a drive hangs here, no mount is known, and all directories count as away.
  const auto list = [volumes = volumes_](TimeoutExecutor::Steps&) {
    const std::vector<Mount> before = ListMounts();
    bool any_away = false;
    for (const auto& [id, volume] : volumes) {
      if (std::ranges::count(before, volume.mount) > 0) continue;
      any_away = true;
      StatusOf(volume.mount.point / ".");  // Some are mounted on demand.
    }
    return any_away ? ListMounts() : before;
  };
  mounts_ = executor.Await(executor.Submit(list)).value_or(std::vector<Mount>());
  TellTwinsApart(collection, executor, mounts_);
}

bool Volumes::NoticeNewTwins(const Changes& changes, DecoderPool& decoders, const Job& job) {
  return NameNewTwins(collection_, changes, decoders, executor_, job, mounts_);
}

const Mount* Volumes::MountOf(std::string_view key) const {
  std::string real(key);
  for (std::string_view link = key; !links_.empty() && !link.empty();) {
    link = link.substr(0, link.rfind('/'));
    if (const auto found = links_.find(std::string(link)); found != links_.end()) {
      real = found->second + std::string(key.substr(link.size()));
      break;
    }
  }
  // They are in the order of their points, so the last that holds it is the nearest.
  const auto nearest = std::find_if(mounts_.rbegin(), mounts_.rend(), [&](const Mount& mount) {
    return real.starts_with(mount.point.native()) && IsWithin(real, mount.point);
  });
  return nearest == mounts_.rend() ? nullptr : &*nearest;
}

bool Volumes::IsAt(std::int64_t volume, std::string_view key) const {
  const Mount* mount = MountOf(key);
  const auto known = volumes_.find(volume);
  return known == volumes_.end() || (mount != nullptr && *mount == known->second.mount);
}

std::set<fs::path> Volumes::PlacesOf(const Mount& mount) const {
  std::set<fs::path> places;
  for (const Mount& other : mounts_) {
    if (other.volume != mount.volume || !IsWithin(mount.root.native(), other.root)) continue;
    const fs::path place = Rebased(mount.root, other.root, other.point);
    if (MountOf(DirectoryKey(place)) == &other) places.insert(place);
  }
  return places;
}

std::int64_t Volumes::IdOf(const Mount& mount) {
  const auto known = std::ranges::find_if(
      volumes_, [&](const auto& entry) { return entry.second.mount == mount; });
  if (known != volumes_.end()) return known->first;
  const std::int64_t id =
      *Query(collection_,
             "INSERT INTO volumes (identity, root, mount_point) VALUES (?, ?, ?) RETURNING id",
             Blob{mount.volume}, mount.root, mount.point)
           .FirstInteger();
  volumes_[id] = {mount};
  return id;
}

void Volumes::Displace(const std::string& key) {
  const std::int64_t volume =
      Query(collection_, "SELECT volume FROM directories WHERE path = ?", Blob{key})
          .FirstInteger()
          .value_or(0);
  if (IsAt(volume, key)) return;
  const std::string displaced = DisplacedKey(key, volume);
  MergeDirectory(collection_, key, displaced);
  Execute(collection_, "UPDATE directories SET volume = ?, offline = 1 WHERE path = ?", volume,
          Blob{displaced});
}

void Volumes::MoveDirectory(const std::string& from, const std::string& to) {
  Displace(to);
  MergeDirectory(collection_, from, to);
  Execute(collection_, "UPDATE directories SET volume = ?, offline = 0 WHERE path = ?",
          IdOf(*MountOf(to)), Blob{to});
}

// A volume that was mounted twice all along has not moved when one of the two goes, unless the
// user has added the other.
bool Volumes::FollowVolume(std::int64_t id, const Volume& volume) {
  const fs::path& from = volume.mount.point;
  const std::set<fs::path> places = PlacesOf(volume.mount);
  const Coverage coverage(collection_);
  const auto is_added = [&](const fs::path& place) {
    return coverage.Of(place) == Coverage::Verdict::kCovered ||
           std::ranges::any_of(coverage.folders, [&](const fs::path& folder) {
             return IsWithin(folder.native(), place) && !IsWithin(folder.native(), from);
           });
  };
  auto to = places.contains(from) ? places.find(from) : std::ranges::find_if(places, is_added);
  if (to == places.end()) {
    to = std::ranges::find_if(
        places, [&](const fs::path& place) { return !volume.other_places.contains(place); });
  }
  if (to == places.end()) return false;

  std::map<std::string, std::string> moves;
  for (Query row(collection_, "SELECT path FROM directories WHERE volume = ?", id); row.Next();) {
    if ((*to == from && !IsDisplaced(row.View(0))) || !IsWithin(row.View(0), from)) continue;
    moves[row.Text(0)] = DirectoryKey(Rebased(OwnKey(row.View(0)), from, *to));
  }
  if (*to == from) {
    std::erase_if(moves, [&](const auto& move) { return !IsAt(id, move.second); });
  } else if (std::ranges::none_of(moves, [&](const auto& move) {
               return HoldsItsPictures(collection_, TidyPath(move.first), TidyPath(move.second));
             })) {
    return false;  // Where a file system has no UUID, another may get its number.
  }
  if (moves.empty()) return false;
  WriteTransaction transaction(collection_);
  for (const auto& [former, present] : moves) MoveDirectory(former, present);
  const bool vacant = std::ranges::count(mounts_, from, &Mount::point) == 0;
  if (*to != from) MoveFolders(collection_, from, *to, vacant);
  transaction.Commit();
  return true;
}

bool Volumes::Follow() {
  bool any = false;
  for (const auto& [id, volume] : std::map(volumes_)) any = FollowVolume(id, volume) || any;
  return any;
}

std::set<std::string> Volumes::AwayDirectories() const {
  std::set<std::string> away;
  for (const auto& [key, volume] : VolumesOfDirectories(collection_)) {
    if (!IsAt(volume, key)) away.insert(key);
  }
  return away;
}

void Volumes::Record(Changes& changes) {
  links_ = changes.links_and_mounts;
  std::erase_if(links_, [](const auto& link) { return link.second.empty(); });
  std::erase_if(changes.changed_files, [&](const ChangedFile& file) {
    const std::string key = file.path.substr(0, file.path.rfind('/') + 1);
    return changes.away.contains(key) && (mounts_.empty() || !changes.inhabited.contains(key));
  });
  if (mounts_.empty()) changes.inhabited.clear();
  WriteTransaction transaction(collection_);
  const std::map<std::string, std::int64_t> known = VolumesOfDirectories(collection_);
  std::set<fs::path> offline(changes.offline.begin(), changes.offline.end());
  for (const std::string& key : changes.away) {
    if (!changes.InScope(key) || changes.Unreached(key)) continue;
    fs::path place = TidyPath(key);
    if (changes.HasPicturesWithin(place)) {
      Displace(key);
      place = TidyPath(DisplacedKey(key, known.at(key)));
    }
    while (place.has_relative_path() && changes.InScope(place.parent_path().native()) &&
           !changes.HasPicturesWithin(place.parent_path())) {
      place = place.parent_path();
    }
    offline.insert(place);
  }
  changes.offline.assign(offline.begin(), offline.end());

  Query assign(collection_,
               "INSERT INTO directories (path, volume) VALUES (?1, ?2) "
               "ON CONFLICT (path) DO UPDATE SET volume = ?2");
  for (const std::string& key : changes.inhabited) {
    const Mount* mount = changes.InScope(key) ? MountOf(key) : nullptr;
    if (mount == nullptr) continue;
    const auto former = known.find(key);
    if (const std::int64_t id = IdOf(*mount); former == known.end() || former->second != id) {
      if (changes.away.contains(key)) Displace(key);
      assign.Restart(Blob{key}, id).Run();
    }
  }
  for (const auto& [id, volume] : volumes_) {
    std::set<fs::path> places = PlacesOf(volume.mount);
    if (places.erase(volume.mount.point) == 0 || places == volume.other_places) continue;
    std::string joined;
    for (const fs::path& place : places) joined += place.native() + '\0';
    Execute(collection_, "UPDATE volumes SET other_places = ? WHERE id = ?", Blob{joined}, id);
  }
  transaction.Commit();
}

}  // namespace akin
