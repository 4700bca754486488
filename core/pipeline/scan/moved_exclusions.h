#pragma once

#include <filesystem>
#include <map>
#include <set>

#include "core/base/timeout_executor.h"
#include "core/store/exclusions.h"

namespace akin {

// The excluded folders that are not at their paths, and are looked for during a scan.
class MovedExclusions {
 public:
  // Also takes back the adding of any folder that turns out to lie in one of them.
  MovedExclusions(Collection& collection, TimeoutExecutor& executor);

  // Whether this folder is one of them. It is then excluded from now on. `real` is without links.
  bool Recognise(const std::filesystem::path& folder, const std::filesystem::path& real);

  // Call it after a scan of all folders: one that stands in the place of a folder that was found
  // nowhere is followed from now on.
  void AdoptReplacements();

 private:
  void FindMoved();
  void RecogniseAddedFolders();

  Collection& collection_;
  TimeoutExecutor& executor_;
  std::map<std::filesystem::path, FolderIdentity> moved_;  // By their former paths.
  std::map<std::filesystem::path, FolderIdentity> replacements_;
  std::set<std::filesystem::path> absent_;
};

}  // namespace akin
