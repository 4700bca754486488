#include "core/pipeline/scan/emptied_folder.h"

#include "core/platform/directory.h"
#include "core/store/paths.h"
#include "core/store/query.h"

namespace akin {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kLargeFolder = 1000;  // Pictures.

using StatesByPath = std::vector<std::pair<fs::path, FileState>>;

// Looks for the files in the folders beside the one that has lost them. Where that is missing,
// copies count too.
bool WasMovedAside(fs::path folder, bool missing, const StatesByPath& files,
                   TimeoutExecutor::Steps& steps) {
  while (folder.has_relative_path() && !StatusOf(folder.parent_path()))
    folder = folder.parent_path();
  const Directory around =
      ReadDirectory(folder.parent_path(), [](std::string_view) { return true; });
  for (const DirectoryEntry& entry : around.entries) {
    if (entry.status.type != FileStatus::Type::kFolder) continue;
    ++steps;
    for (const auto& [path, state] : files) {
      const auto found =
          StatusOf(folder.parent_path() / entry.name / path.lexically_relative(folder));
      if (found && found->state.size == state.size &&
          (missing || found->state.inode == state.inode))
        return true;
    }
  }
  return false;
}

}  // namespace

bool WasEmptied(const Collection& collection, const fs::path& folder,
                const std::set<std::string>& away, TimeoutExecutor& executor) {
  constexpr std::size_t kFilesLookedFor = 8;
  // One FUSE mount may hold many devices, as that of GVfs holds every phone and share.
  Query row(collection,
            "SELECT path, name, size, inode, volume IN (SELECT id FROM volumes WHERE "
            "CAST(identity AS TEXT) NOT LIKE 'fuse.%') FROM files JOIN directories "
            "ON directories.id = directory WHERE path >= ? AND path < ?",
            Blob{DirectoryKey(folder)}, Blob{DirectoryKeyEnd(folder)});
  StatesByPath files;
  std::size_t count = 0;
  while (row.Next()) {
    if (away.contains(row.Text(0))) continue;
    if (row.Integer(4) == 0) return false;
    if (++count > kFilesLookedFor) continue;
    files.emplace_back(row.Text(0) + row.Text(1),
                       FileState{.size = row.Integer(2), .inode = row.Integer(3)});
  }
  const auto look = [=](TimeoutExecutor::Steps& steps) {
    const bool missing = !StatusOf(folder);
    return (count < kLargeFolder || !missing) && !WasMovedAside(folder, missing, files, steps);
  };
  return executor.Await(executor.Submit(look)).value_or(false);
}

}  // namespace akin
