#pragma once

#include <chrono>
#include <filesystem>
#include <functional>
#include <memory>
#include <set>

namespace akin {

struct WatchOptions {
  std::set<std::filesystem::path> folders;  // With all below them, but not through links.
  std::set<std::filesystem::path> exclusions;
  // Changes to this file, and to those beside it whose names begin with its name, do not count.
  std::filesystem::path collection_file;
  bool use_notices = true;  // The system's. Directories without them are checked at intervals.
  std::chrono::milliseconds interval = std::chrono::seconds(20);

  bool operator==(const WatchOptions&) const = default;
};

// Reports the directories in which files come, go or change, as IndexOptions::directories takes
// them. A check at intervals sees files come and go, but not an edit in place.
class FolderWatcher {
 public:
  using OnChanged = std::function<void(const std::set<std::filesystem::path>&)>;

  // Calls `on_changed` from a thread of its own, once with no directory when it is ready, and never
  // after it is destroyed.
  FolderWatcher(WatchOptions options, OnChanged on_changed);
  FolderWatcher(const FolderWatcher&) = delete;
  FolderWatcher& operator=(const FolderWatcher&) = delete;
  ~FolderWatcher();  // Does not wait for a drive that hangs.

 private:
  class Loop;

  std::shared_ptr<Loop> loop_;
};

}  // namespace akin
