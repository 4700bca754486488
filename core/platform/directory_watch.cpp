#include "core/platform/directory_watch.h"

#include <linux/magic.h>
#include <poll.h>
#include <sys/eventfd.h>
#include <sys/inotify.h>
#include <sys/stat.h>
#include <sys/vfs.h>

#include <algorithm>
#include <array>
#include <optional>

namespace akin {
namespace {

// What other computers change there goes unreported.
bool MayBeRemote(const std::filesystem::path& directory) {
  constexpr std::array<unsigned, 8> kRemote = {NFS_SUPER_MAGIC,  SMB_SUPER_MAGIC,  CIFS_SUPER_MAGIC,
                                               SMB2_SUPER_MAGIC, FUSE_SUPER_MAGIC, V9FS_MAGIC,
                                               CEPH_SUPER_MAGIC, AFS_FS_MAGIC};
  struct statfs system{};
  return statfs(directory.c_str(), &system) != 0 ||
         std::ranges::count(kRemote, static_cast<unsigned>(system.f_type)) > 0;
}

std::optional<DirectoryWatch::Event::Kind> KindOfEvent(std::uint32_t mask,
                                                       const std::filesystem::path& path) {
  using enum DirectoryWatch::Event::Kind;
  if ((mask & (IN_IGNORED | IN_MOVE_SELF)) != 0) return kWatchEnded;
  if ((mask & IN_ISDIR) != 0)
    return (mask & (IN_DELETE | IN_MOVED_FROM)) != 0 ? kDirectoryLeft : kDirectoryCame;
  // A new file is still being written, and is reported when it is closed. A link is complete.
  struct stat file{};
  if ((mask & IN_CREATE) != 0 && lstat(path.c_str(), &file) == 0 && S_ISREG(file.st_mode) &&
      file.st_nlink == 1)
    return std::nullopt;
  return kFile;
}

}  // namespace

DirectoryWatch::DirectoryWatch()
    : events_(inotify_init1(IN_NONBLOCK | IN_CLOEXEC)), interruption_(eventfd(0, EFD_CLOEXEC)) {}

bool DirectoryWatch::Add(const std::filesystem::path& directory) {
  constexpr std::uint32_t kEvents =
      IN_CLOSE_WRITE | IN_CREATE | IN_DELETE | IN_MOVE | IN_ATTRIB | IN_MOVE_SELF | IN_ONLYDIR;
  const int watch = inotify_add_watch(events_.Number(), directory.c_str(), kEvents);
  if (watch < 0) return false;
  directories_[watch] = directory;
  watches_[directory] = watch;
  return !MayBeRemote(directory);
}

void DirectoryWatch::Remove(const std::filesystem::path& directory) {
  const auto entry = watches_.extract(directory);
  if (entry.empty()) return;
  // After a move, the same watch may already serve the new path.
  const auto watched = directories_.find(entry.mapped());
  if (watched == directories_.end() || watched->second != directory) return;
  inotify_rm_watch(events_.Number(), watched->first);
  directories_.erase(watched);
}

std::vector<DirectoryWatch::Event> DirectoryWatch::Wait(std::chrono::milliseconds patience) {
  std::array<pollfd, 2> awaited = {
      {{events_.Number(), POLLIN, 0}, {interruption_.Number(), POLLIN, 0}}};
  poll(awaited.data(), awaited.size(),
       static_cast<int>(std::max<std::int64_t>(patience.count(), 0)));
  alignas(inotify_event) std::array<char, 65536> buffer{};
  const ssize_t length = read(events_.Number(), buffer.data(), buffer.size());
  std::vector<Event> events;
  for (ssize_t at = 0; at < length;) {
    const auto& raw = *reinterpret_cast<const inotify_event*>(&buffer[at]);
    at += static_cast<ssize_t>(sizeof raw + raw.len);
    if ((raw.mask & IN_Q_OVERFLOW) != 0) events.push_back({Event::Kind::kOverflow});
    const auto watched = directories_.find(raw.wd);
    if (watched == directories_.end()) continue;
    const std::string name = raw.len > 0 ? raw.name : "";
    if (const auto kind = KindOfEvent(raw.mask, watched->second / name))
      events.push_back({*kind, watched->second, name});
  }
  return events;
}

void DirectoryWatch::Interrupt() const { eventfd_write(interruption_.Number(), 1); }

}  // namespace akin
