#pragma once

#include <algorithm>
#include <atomic>
#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

#include "core/store/picture_rows.h"

namespace akin {

struct ListedFile {
  std::string name;
  FileState state;
  // A hash of what its metadata depends on, besides its content: its name and its sidecars' states.
  std::uint64_t metadata_stamp = 0;
};

struct ListedLink {
  enum class Kind {
    kFile,
    kFolder,
    kAway,  // Its target is missing, and so is the target's folder or all that was in it.
    kGone,  // Its target is missing from a folder that is there, or is no file.
  };

  std::string name;
  Kind kind = Kind::kGone;
  std::filesystem::path target;  // Without links. Empty unless it is a file or a folder.
  FileState state;
  std::uint64_t metadata_stamp = 0;
};

// One folder's entries, each kind by name, without those that are passed over.
struct Listing {
  int error = 0;  // An errno. The entries may then be incomplete.
  std::uint64_t device = 0;
  std::vector<ListedFile> files;
  std::vector<std::string> folders;
  std::vector<ListedLink> links;

  // By the Cache Directory Tagging Specification.
  bool IsCache() const {
    return std::ranges::binary_search(files, std::string("CACHEDIR.TAG"), {}, &ListedFile::name);
  }
};

// Raises `steps` with each entry.
Listing ListFolder(const std::filesystem::path& folder, std::atomic<std::size_t>& steps);

}  // namespace akin
