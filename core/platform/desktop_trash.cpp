#include "core/platform/desktop_trash.h"

#include <fcntl.h>
#include <fmt/chrono.h>
#include <glib.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cstdio>
#include <optional>
#include <system_error>

#include "core/base/types.h"
#include "core/platform/new_file.h"
#include "core/platform/user_folders.h"

namespace akin {
namespace {

namespace fs = std::filesystem;

struct TrashFolder {
  fs::path path;
  fs::path top;  // Recorded paths are relative to it. Empty for the Trash in the home folder.
};

std::optional<struct stat> LinkStatus(const fs::path& path) {
  struct stat status{};
  return lstat(path.c_str(), &status) == 0 ? std::optional(status) : std::nullopt;
}

// Of the path or, if that does not exist yet, of the nearest folder above it.
dev_t DeviceOf(fs::path path) {
  struct stat status{};
  while (stat(path.c_str(), &status) != 0 && path.has_relative_path()) path = path.parent_path();
  return status.st_dev;
}

// Creates what is missing. False unless it is then a folder of this user's.
bool PrepareTrash(const fs::path& trash) {
  for (const fs::path& folder : {trash, trash / "files", trash / "info"}) {
    mkdir(folder.c_str(), 0700);
    const std::optional<struct stat> status = LinkStatus(folder);
    if (!status || !S_ISDIR(status->st_mode) || status->st_uid != getuid()) return false;
  }
  return true;
}

TrashFolder TrashFor(const fs::path& folder) {
  const dev_t device = DeviceOf(folder);
  const fs::path home = DataFolder().parent_path() / "Trash";
  if (DeviceOf(home) == device) {
    std::error_code ignored;
    fs::create_directories(home.parent_path(), ignored);
    if (PrepareTrash(home)) return {home};
  } else {
    fs::path top = folder;
    while (top.has_relative_path() && DeviceOf(top.parent_path()) == device)
      top = top.parent_path();
    const std::string user = std::to_string(getuid());
    const std::optional<struct stat> shared = LinkStatus(top / ".Trash");
    if (shared && S_ISDIR(shared->st_mode) && (shared->st_mode & S_ISVTX) != 0 &&
        PrepareTrash(top / ".Trash" / user)) {
      return {top / ".Trash" / user, top};
    }
    if (PrepareTrash(top / (".Trash-" + user))) return {top / (".Trash-" + user), top};
  }
  throw Error("Its drive has no Trash, and none can be made there.");
}

fs::path InfoFileOf(const fs::path& in_trash) {
  return (in_trash.parent_path().parent_path() / "info" / in_trash.filename()) += ".trashinfo";
}

// Returns an errno, or 0.
int RenameWithoutReplacing(const fs::path& from, const fs::path& to) {
  if (renameat2(AT_FDCWD, from.c_str(), AT_FDCWD, to.c_str(), RENAME_NOREPLACE) == 0) return 0;
  if (errno != EINVAL) return errno;
  if (LinkStatus(to)) return EEXIST;  // Network and FUSE drives may not know the flag.
  return std::rename(from.c_str(), to.c_str()) == 0 ? 0 : errno;
}

fs::path FreeNameIn(const fs::path& trash, const fs::path& file) {
  constexpr std::size_t kLongestName = 220;  // Leaves room for a number and ".trashinfo".
  const fs::path name = file.filename().native().size() <= kLongestName
                            ? file.filename()
                            : fs::path("picture").replace_extension(file.extension());
  fs::path place = trash / "files" / name;
  for (int number = 2; LinkStatus(place) || LinkStatus(InfoFileOf(place)); ++number) {
    place.replace_filename(
        fmt::format("{}.{}{}", name.stem().native(), number, name.extension().native()));
  }
  return place;
}

}  // namespace

TrashedFile TrashFile(const fs::path& file) {
  std::error_code error;
  const fs::path real = fs::canonical(file.parent_path(), error) / file.filename();
  if (error) throw Error(fmt::format("Its folder cannot be reached: {}.", error.message()));
  const TrashFolder trash = TrashFor(real.parent_path());
  const fs::path place = FreeNameIn(trash.path, real);
  const fs::path recorded = trash.top.empty() ? real : real.lexically_relative(trash.top);
  const std::unique_ptr<char, decltype(&g_free)> escaped(
      g_uri_escape_string(recorded.c_str(), "/", FALSE), g_free);
  WriteNewFile(InfoFileOf(place),
               fmt::format("[Trash Info]\nPath={}\nDeletionDate={:%Y-%m-%dT%H:%M:%S}\n",
                           escaped.get(), fmt::localtime(std::time(nullptr))),
               0600);
  if (const int failure = RenameWithoutReplacing(real, place)) {
    unlink(InfoFileOf(place).c_str());
    throw Error(fmt::format("It cannot be moved to the Trash: {}.",
                            std::generic_category().message(failure)));
  }
  return {file, place};
}

void RestoreFromTrash(const TrashedFile& file) {
  if (!LinkStatus(file.in_trash)) throw Error("It is no longer in the Trash.");
  std::error_code ignored;
  fs::create_directories(file.original.parent_path(), ignored);
  if (const int failure = RenameWithoutReplacing(file.in_trash, file.original)) {
    throw Error(failure == EEXIST ? "Another file has taken its name, so it stays in the Trash."
                                  : fmt::format("It stays in the Trash: {}.",
                                                std::generic_category().message(failure)));
  }
  unlink(InfoFileOf(file.in_trash).c_str());
}

}  // namespace akin
