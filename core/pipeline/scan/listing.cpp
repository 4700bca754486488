#include "core/pipeline/scan/listing.h"

#include <dirent.h>
#include <fcntl.h>
#include <sys/stat.h>

#include <algorithm>
#include <memory>

#include "core/image/extensions.h"
#include "core/store/paths.h"

namespace akin {
namespace {

namespace fs = std::filesystem;

FileState StateOf(const struct stat& status) {
  const auto nanoseconds = [](const timespec& time) {  // Wraps for dates that are centuries off.
    return static_cast<std::int64_t>(time.tv_sec * std::uint64_t{1'000'000'000} + time.tv_nsec);
  };
  return {status.st_size, nanoseconds(status.st_mtim), nanoseconds(status.st_ctim),
          static_cast<std::int64_t>(status.st_ino)};
}

// As exiftool and editors leave them: photo.jpg_original, photo.jpg.bak.
bool IsBackupCopy(std::string_view name) {
  return std::ranges::any_of(std::array{"_original", ".bak"}, [&](std::string_view ending) {
    return name.ends_with(ending) &&
           HasPictureExtension(name.substr(0, name.size() - ending.size()));
  });
}

ListedLink FollowLink(const fs::path& folder, const char* name) {
  using enum ListedLink::Kind;
  const fs::path link = folder / name;
  std::error_code error;
  fs::path target = fs::canonical(link, error);
  if (struct stat status = {}; !error && stat(target.c_str(), &status) == 0) {
    if (!S_ISDIR(status.st_mode) && !S_ISREG(status.st_mode)) return {name, kGone};
    return {name, S_ISDIR(status.st_mode) ? kFolder : kFile, std::move(target), StateOf(status)};
  }
  const bool missing = error == std::errc::no_such_file_or_directory;
  const fs::path around = (folder / fs::read_symlink(link, error)).parent_path();
  const bool folder_is_there = !fs::is_empty(around, error) && !error;
  return {name, missing && folder_is_there ? kGone : kAway};
}

void AddEntry(Listing& listing, const fs::path& folder, int descriptor, const dirent& entry) {
  struct stat status = {};
  if (entry.d_type == DT_DIR) {
    status.st_mode = S_IFDIR;
  } else if (fstatat(descriptor, entry.d_name, &status, AT_SYMLINK_NOFOLLOW) != 0) {
    if (errno != ENOENT) listing.error = errno;
    return;
  }
  if (S_ISDIR(status.st_mode)) {
    listing.folders.emplace_back(entry.d_name);
  } else if (S_ISLNK(status.st_mode)) {
    listing.links.push_back(FollowLink(folder, entry.d_name));
  } else if (S_ISREG(status.st_mode) && !IsBackupCopy(entry.d_name)) {
    listing.files.push_back({entry.d_name, StateOf(status)});
  }
}

}  // namespace

Listing ListFolder(const fs::path& folder, std::atomic<std::size_t>& steps) {
  const std::unique_ptr<DIR, int (*)(DIR*)> stream(opendir(folder.c_str()), closedir);
  struct stat status = {};
  if (!stream || fstat(dirfd(stream.get()), &status) != 0) return {.error = errno};
  Listing listing{.device = status.st_dev};
  for (const dirent* entry = nullptr; errno = 0, (entry = readdir(stream.get())) != nullptr;) {
    if (!IsPassedOver(entry->d_name)) AddEntry(listing, folder, dirfd(stream.get()), *entry);
    ++steps;
  }
  if (errno != 0) listing.error = errno;
  std::ranges::sort(listing.files, {}, &ListedFile::name);
  std::ranges::sort(listing.folders);
  std::ranges::sort(listing.links, {}, &ListedLink::name);
  return listing;
}

}  // namespace akin
