#include "core/pipeline/scan/listing.h"

#include <xxhash.h>

#include <algorithm>
#include <array>
#include <map>

#include "core/image/extensions.h"
#include "core/image/sidecars.h"
#include "core/store/paths.h"

namespace akin {
namespace {

namespace fs = std::filesystem;

// As exiftool and editors leave them: photo.jpg_original, photo.jpg.bak.
bool IsBackupCopy(std::string_view name) {
  return std::ranges::any_of(std::array{"_original", ".bak"}, [&](std::string_view ending) {
    return name.ends_with(ending) &&
           HasPictureExtension(name.substr(0, name.size() - ending.size()));
  });
}

ListedLink FollowLink(const fs::path& folder, const std::string& name) {
  using enum ListedLink::Kind;
  const fs::path link = folder / name;
  std::error_code error;
  fs::path target = fs::canonical(link, error);
  if (const std::optional<FileStatus> status = error ? std::nullopt : StatusOf(target)) {
    if (status->type == FileStatus::Type::kOther) return {name, kGone};
    const bool is_folder = status->type == FileStatus::Type::kFolder;
    return {name, is_folder ? kFolder : kFile, std::move(target), status->state};
  }
  const bool missing = error == std::errc::no_such_file_or_directory;
  const fs::path around = (folder / fs::read_symlink(link, error)).parent_path();
  const bool folder_is_there = !fs::is_empty(around, error) && !error;
  return {name, missing && folder_is_there ? kGone : kAway};
}

void StampMetadata(Listing& listing) {
  std::map<std::string_view, const FileState*> sidecars;
  const auto each_file = [&](const auto& visit) {
    std::ranges::for_each(listing.files, visit);
    std::ranges::for_each(listing.links, visit);
  };
  each_file([&](const auto& file) {
    if (HasExtension(file.name, {"xmp", "json"})) sidecars[file.name] = &file.state;
  });
  each_file([&](auto& file) {
    std::uint64_t stamp = XXH3_64bits(file.name.data(), file.name.size());
    for (const SidecarName& sidecar :
         sidecars.empty() ? std::vector<SidecarName>() : PossibleSidecars(file.name)) {
      const auto found = sidecars.find(sidecar.name);
      if (found == sidecars.end()) continue;
      const std::array state = {found->second->size, found->second->modified,
                                found->second->touched};
      stamp = XXH3_64bits_withSeed(state.data(), sizeof state, stamp);
    }
    file.metadata_stamp = stamp;
  });
}

}  // namespace

Listing ListFolder(const fs::path& folder, std::atomic<std::size_t>& steps) {
  Directory directory = ReadDirectory(folder, [&](std::string_view name) {
    ++steps;
    return !IsPassedOver(folder.native(), name);
  });
  Listing listing{.error = directory.error, .device = directory.device};
  for (auto& [name, status] : directory.entries) {
    if (status.type == FileStatus::Type::kFolder) {
      listing.folders.push_back(std::move(name));
    } else if (status.type == FileStatus::Type::kLink) {
      listing.links.push_back(FollowLink(folder, name));
      ++steps;
    } else if (status.type == FileStatus::Type::kFile && !IsBackupCopy(name)) {
      listing.files.push_back({std::move(name), status.state});
    }
  }
  std::ranges::sort(listing.files, {}, &ListedFile::name);
  std::ranges::sort(listing.folders);
  std::ranges::sort(listing.links, {}, &ListedLink::name);
  StampMetadata(listing);
  return listing;
}

}  // namespace akin
