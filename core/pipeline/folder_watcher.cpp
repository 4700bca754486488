#include "core/pipeline/folder_watcher.h"

#include <atomic>
#include <map>
#include <mutex>
#include <thread>

#include "core/platform/directory_watch.h"
#include "core/platform/process.h"
#include "core/store/paths.h"

namespace akin {

class FolderWatcher::Loop {
  using Path = std::filesystem::path;
  using Clock = std::chrono::steady_clock;

 public:
  Loop(WatchOptions options, OnChanged on_changed)
      : options_(std::move(options)), on_changed_(std::move(on_changed)) {}

  // A burst of changes is reported once it pauses, or has gone on for a while.
  void Run() {
    constexpr std::chrono::milliseconds kPause(400);
    constexpr std::chrono::milliseconds kLongestBurst(2000);
    for (const Path& folder : options_.folders) Discover(folder);
    changed_.clear();
    Report();
    Clock::time_point next_check = Clock::now() + options_.interval;
    while (!stopped_) {
      Clock::time_point until = next_check;
      TakeEvents(until);
      const Clock::time_point burst_end = Clock::now() + kLongestBurst;
      for (bool more = !changed_.empty(); more && Clock::now() < burst_end;) {
        more = TakeEvents(std::min(Clock::now() + kPause, burst_end));
      }
      if (Clock::now() >= next_check) {
        CheckUnwatched();
        next_check = Clock::now() + options_.interval;
      }
      if (!changed_.empty()) Report();
    }
  }

  void Stop() {
    const std::scoped_lock lock(mutex_);
    stopped_ = true;
    watch_.Interrupt();
  }

 private:
  struct Directory {
    bool watched = false;
    std::filesystem::file_time_type modified;
  };

  static std::filesystem::file_time_type Modified(const Path& directory) {
    std::error_code missing;
    return last_write_time(directory, missing);
  }

  // Watches it and all that is new below it. Each is listed only once watched, so nothing is
  // missed.
  void Discover(const Path& top) {
    for (std::vector<Path> stack = {top}; !stack.empty() && !stopped_;) {
      const Path directory = std::move(stack.back());
      stack.pop_back();
      known_[directory] = {options_.use_notices && watch_.Add(directory), Modified(directory)};
      changed_.insert(directory);
      std::error_code error;
      for (std::filesystem::directory_iterator entry(directory, error), end; !error && entry != end;
           entry.increment(error)) {
        std::error_code unreadable;
        if (entry->is_symlink(unreadable) || !entry->is_directory(unreadable)) continue;
        if (Counts(entry->path()) && !known_.contains(entry->path()))
          stack.push_back(entry->path());
      }
    }
  }

  // The folders themselves stay known, so that their return is seen.
  void Forget(const Path& top) {
    changed_.insert(top);
    for (auto entry = known_.lower_bound(top);
         entry != known_.end() && IsWithin(entry->first.native(), top);) {
      watch_.Remove(entry->first);
      entry->second = {};
      entry = options_.folders.contains(entry->first) ? std::next(entry) : known_.erase(entry);
    }
  }

  bool Counts(const Path& path) const {
    return !IsPassedOver(path.parent_path().native(), path.filename().native()) &&
           !options_.exclusions.contains(path) &&
           !(path.native().starts_with(options_.collection_file.native()) &&
             !options_.collection_file.empty());
  }

  bool TakeEvents(Clock::time_point until) {
    using enum DirectoryWatch::Event::Kind;
    const auto events =
        watch_.Wait(std::chrono::ceil<std::chrono::milliseconds>(until - Clock::now()));
    for (const auto& [kind, directory, name] : events) {
      const Path path = name.empty() ? directory : directory / name;
      if (kind == kOverflow) {
        known_.clear();
        for (const Path& folder : options_.folders) Discover(folder);
      } else if (name.empty() || Counts(path)) {
        changed_.insert(directory);
        if (kind == kDirectoryCame) Discover(path);
        if (kind == kDirectoryLeft || kind == kWatchEnded) Forget(path);
      }
    }
    return !events.empty();
  }

  // The folders too, since nothing reports a drive that is mounted over one.
  void CheckUnwatched() {
    std::vector<Path> due;
    for (const auto& [path, directory] : known_) {
      const bool checked = !directory.watched || options_.folders.contains(path);
      if (checked && !stopped_ && Modified(path) != directory.modified) due.push_back(path);
    }
    for (const Path& path : due) {
      std::error_code missing;
      if (!is_directory(path, missing)) Forget(path);
      if (known_.contains(path)) Discover(path);
    }
  }

  void Report() {
    for (const Path& path : changed_) {
      const auto entry = known_.find(path);
      if (entry != known_.end() && entry->second.watched) entry->second.modified = Modified(path);
    }
    const std::scoped_lock lock(mutex_);
    if (!stopped_) on_changed_(std::exchange(changed_, {}));
  }

  WatchOptions options_;
  OnChanged on_changed_;
  DirectoryWatch watch_;
  std::map<Path, Directory> known_;
  std::set<Path> changed_;
  std::mutex mutex_;
  std::atomic<bool> stopped_ = false;
};

FolderWatcher::FolderWatcher(WatchOptions options, OnChanged on_changed)
    : loop_(std::make_shared<Loop>(std::move(options), std::move(on_changed))) {
  std::thread([loop = loop_] {
    LowerThreadPriority();  // It begins by listing every folder.
    loop->Run();
  }).detach();
}

FolderWatcher::~FolderWatcher() { loop_->Stop(); }

}  // namespace akin
