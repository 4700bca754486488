#include "core/search/duplicates/repeated_folders.h"

#include <algorithm>
#include <map>
#include <set>
#include <unordered_map>

namespace akin {
namespace {

// A photo is named by the keeper of all its identical files and copies.
struct FolderOfPhotos {
  std::filesystem::path path;
  std::set<PictureId> photos;
  std::size_t pictures = 0;
  std::size_t keepers = 0;
  std::int64_t bytes = 0;
};

std::vector<FolderOfPhotos> FoldersOfPhotos(std::span<const DuplicateGroup> groups) {
  std::unordered_map<PictureId, std::pair<const Picture*, PictureId>> keeper_of;
  for (const DuplicateGroup& group : groups) {
    if (group.kind != DuplicateKind::kIdentical && group.kind != DuplicateKind::kCopy) continue;
    for (const Duplicate& duplicate : group.pictures) {
      if (duplicate.is_keepers_file) continue;
      keeper_of[duplicate.picture.id] = {&duplicate.picture, group.pictures[0].picture.id};
    }
  }
  std::map<std::filesystem::path, FolderOfPhotos> by_path;
  for (const auto& [id, entry] : keeper_of) {
    // The keeper of identical files may itself be a copy.
    const PictureId photo = keeper_of.at(entry.second).second;
    FolderOfPhotos& folder = by_path[entry.first->path.parent_path()];
    folder.photos.insert(photo);
    ++folder.pictures;
    folder.keepers += photo == id ? 1 : 0;
    folder.bytes += entry.first->file_size;
  }
  std::vector<FolderOfPhotos> folders;
  for (auto& [path, folder] : by_path) {
    folder.path = path;
    folders.push_back(std::move(folder));
  }
  return folders;
}

}  // namespace

std::vector<RepeatedFolder> FindRepeatedFolders(std::span<const DuplicateGroup> groups,
                                                std::span<const Subfolder> folders) {
  std::map<std::filesystem::path, std::size_t> sizes;
  for (const Subfolder& folder : folders) sizes[folder.path] = folder.pictures;
  std::vector<FolderOfPhotos> candidates = FoldersOfPhotos(groups);
  std::ranges::stable_sort(candidates, std::greater(), [&](const FolderOfPhotos& folder) {
    return std::tuple(folder.photos.size(), sizes[folder.path] > folder.pictures, folder.keepers);
  });

  // A folder can repeat only one that comes before it.
  std::unordered_map<PictureId, std::vector<const FolderOfPhotos*>> kept_in;
  std::vector<RepeatedFolder> repeated;
  for (const FolderOfPhotos& folder : candidates) {
    const PictureId rarest =
        std::ranges::min(folder.photos, {}, [&](PictureId photo) { return kept_in[photo].size(); });
    const auto& others = kept_in[rarest];
    const auto other = std::ranges::find_if(others, [&](const FolderOfPhotos* kept) {
      return std::ranges::includes(kept->photos, folder.photos);
    });
    if (other != others.end() && folder.pictures > 1 && folder.pictures == sizes[folder.path]) {
      repeated.push_back({folder.path, (*other)->path, folder.pictures, folder.bytes});
    } else {
      for (const PictureId photo : folder.photos) kept_in[photo].push_back(&folder);
    }
  }
  std::ranges::stable_sort(repeated, std::greater(), &RepeatedFolder::bytes);
  return repeated;
}

}  // namespace akin
