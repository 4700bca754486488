#include "core/platform/directory.h"

#include <dirent.h>
#include <fcntl.h>
#include <sys/stat.h>

#include <memory>

namespace akin {
namespace {

FileStatus FromStat(const struct stat& status) {
  using enum FileStatus::Type;
  const auto nanoseconds = [](const timespec& time) {  // Wraps for dates that are centuries off.
    return static_cast<std::int64_t>(time.tv_sec * std::uint64_t{1'000'000'000} + time.tv_nsec);
  };
  return {S_ISREG(status.st_mode)   ? kFile
          : S_ISDIR(status.st_mode) ? kFolder
          : S_ISLNK(status.st_mode) ? kLink
                                    : kOther,
          {status.st_size, nanoseconds(status.st_mtim), nanoseconds(status.st_ctim),
           static_cast<std::int64_t>(status.st_ino)}};
}

}  // namespace

std::optional<FileStatus> StatusOf(const std::filesystem::path& path) {
  struct stat status = {};
  if (stat(path.c_str(), &status) != 0) return std::nullopt;
  return FromStat(status);
}

bool IsUnchanged(const std::filesystem::path& file, const FileState& recorded) {
  const std::optional<FileStatus> status = StatusOf(file);
  return status && status->state.Matches(recorded);
}

Directory ReadDirectory(const std::filesystem::path& folder,
                        const std::function<bool(std::string_view)>& wanted) {
  const std::unique_ptr<DIR, int (*)(DIR*)> stream(opendir(folder.c_str()), closedir);
  struct stat status = {};
  if (!stream || fstat(dirfd(stream.get()), &status) != 0) return {.error = errno};
  Directory directory{.device = status.st_dev};
  for (const dirent* entry = nullptr; errno = 0, (entry = readdir(stream.get())) != nullptr;) {
    const std::string_view name = entry->d_name;
    if (name == "." || name == ".." || !wanted(name)) continue;
    if (entry->d_type == DT_DIR) {
      directory.entries.push_back({entry->d_name, {FileStatus::Type::kFolder}});
    } else if (fstatat(dirfd(stream.get()), entry->d_name, &status, AT_SYMLINK_NOFOLLOW) == 0) {
      directory.entries.push_back({entry->d_name, FromStat(status)});
    } else if (errno != ENOENT) {
      directory.error = errno;
    }
  }
  if (errno != 0) directory.error = errno;
  return directory;
}

}  // namespace akin
