#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace akin {

// What the file system says of a file. Times are in nanoseconds since 1970.
struct FileState {
  std::int64_t size = 0;
  std::int64_t modified = 0;
  std::int64_t touched = 0;  // Its ctime, which no program can set back.
  std::int64_t inode = 0;    // 0 if unknown. Some drives number their files anew at each mount.

  bool Matches(const FileState& other) const {
    return size == other.size && modified == other.modified && touched == other.touched;
  }
};

struct FileStatus {
  enum class Type { kFile, kFolder, kLink, kOther };

  Type type = Type::kOther;
  FileState state;
};

// Follows links. Nothing if the path cannot be reached.
std::optional<FileStatus> StatusOf(const std::filesystem::path& path);

// Whether the file is there, with this size and these times.
bool IsUnchanged(const std::filesystem::path& file, const FileState& recorded);

struct DirectoryEntry {
  std::string name;
  FileStatus status;  // Links are not followed, and a folder has no state.
};

struct Directory {
  int error = 0;             // An errno. The entries may then be incomplete.
  std::uint64_t device = 0;  // 0 if it could not be opened.
  std::vector<DirectoryEntry> entries;
};

// The entries whose names are `wanted`, in no order. Only those are looked at.
Directory ReadDirectory(const std::filesystem::path& folder,
                        const std::function<bool(std::string_view)>& wanted);

}  // namespace akin
