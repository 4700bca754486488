#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "core/store/catalogue.h"
#include "core/store/picture_rows.h"

namespace akin {

// A file that is new, has changed, or is to be tried again.
struct ChangedFile {
  std::string path;
  FileState state;
  PictureId former = 0;              // The picture that the collection has at this path, if any.
  std::uint64_t metadata_stamp = 0;  // As in ListedFile.
  bool counted = false;              // As unchanged or moved: only Akin's reading of it is new.
};

// How the folders differ from the collection. It grows with the differences, not with the files.
struct Changes {
  std::vector<ChangedFile> changed_files;
  // Pictures whose pixels are known, but whose metadata is to be read: it never was, or their name
  // or a sidecar has changed.
  std::vector<ChangedFile> stale_metadata;
  std::vector<PictureId> vanished;
  std::vector<std::string> vanished_skips;  // Paths; a folder's ends in a slash.
  std::size_t unchanged = 0;
  std::size_t changed_sidecars = 0;  // Pictures of which nothing else has changed.

  std::vector<std::filesystem::path> scope;    // The folders that were walked.
  std::vector<std::filesystem::path> offline;  // Folders, links and mount points.
  std::vector<SkippedFile> unreadable;         // Folders whose listing failed.
  std::set<std::string> away;                  // Keys of directories whose volumes are away.
  std::set<std::string> inhabited;             // Keys of directories where pictures were seen.
  std::map<std::string, std::string>
      links_and_mounts;               // Links with their targets, and mount points.
  std::set<std::string> passed_over;  // Keys of directories left out of the scope, with all below.

  bool InScope(std::string_view path) const;
  bool HasPicturesWithin(const std::filesystem::path& folder) const;
  bool Unreached(std::string_view path) const;  // Nothing there may be forgotten.
};

// Stores which folders are offline or unreadable. Returns whether any went offline or came back.
bool RecordFolderStates(Collection& collection, const Changes& changes);

// Remembers a file that gave no picture. Without a reason it is not shown to the user.
void RecordSkip(Collection& collection, const ChangedFile& file, const std::string& reason,
                bool retry);
void ForgetSkip(Collection& collection, const std::filesystem::path& path);

}  // namespace akin
