#include "core/pipeline/scan/scanner.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>
#include <deque>

#include "core/pipeline/scan/emptied_folder.h"
#include "core/pipeline/scan/file_comparison.h"
#include "core/pipeline/scan/listing.h"
#include "core/store/folders.h"
#include "core/store/paths.h"
#include "core/store/query.h"

namespace akin {
namespace {

namespace fs = std::filesystem;

struct Place {
  fs::path path;                    // As the collection spells it.
  fs::path real;                    // Without links.
  std::uint64_t parent_device = 0;  // 0 at the start of a walk.
};

struct FileLink {
  std::string directory;
  ListedLink link;
  KnownFile known;
};

// Links wait until all else is walked, so that a picture is known by its own path where possible.
class Scanner {
 public:
  Scanner(const Collection& collection, const ScanOptions& options, MovedExclusions& exclusions,
          TimeoutExecutor& executor, const Job& job)
      : collection_(collection),
        options_(options),
        moved_exclusions_(exclusions),
        executor_(executor),
        job_(job),
        coverage_(collection),
        files_(collection, options.retry_skipped, changes_) {
    for (Query row(collection, "SELECT path, target FROM links_and_mounts"); row.Next();) {
      former_links_and_mounts_.emplace(row.View(0), row.View(1));
    }
  }

  Changes Run() {
    changes_.away = options_.away;
    directories_ = options_.directories;
    // Links are always followed, so that each target keeps the link that has claimed it.
    for (const auto& [path, target] : former_links_and_mounts_) {
      if (!directories_.empty() && !target.empty()) directories_.emplace(path);
    }
    ChooseScope(options_.folders);
    for (const fs::path& folder : changes_.scope) WalkFolder(folder);
    for (; !folder_links_.empty(); folder_links_.pop_front()) {
      const Place link = folder_links_.front();
      if (Claim(link.path, link.real)) Walk(link);
    }
    for (const FileLink& file : file_links_) CompareLink(file);
    FindEmptiedDrives();
    ForgetUnvisited();
    std::ranges::copy(absent_, std::back_inserter(changes_.offline));
    return std::move(changes_);
  }

 private:
  // Folders with links are always walked, since what a link leads to may now be reached directly.
  void ChooseScope(const std::vector<fs::path>& wanted) {
    for (const fs::path& folder : coverage_.folders) {
      const auto holds_it = [&](const fs::path& other) { return IsWithin(folder.native(), other); };
      const auto is_its_link = [&](const auto& link) {
        return !link.second.empty() && IsWithin(link.first, folder);
      };
      if (wanted.empty() || std::ranges::any_of(wanted, holds_it) ||
          changes_.InScope(folder.native()) ||
          std::ranges::any_of(former_links_and_mounts_, is_its_link)) {
        changes_.scope.push_back(folder);
      }
    }
  }

  void WalkFolder(const fs::path& folder) {
    const auto real = executor_.Await(executor_.Submit([folder](TimeoutExecutor::Steps&) {
      std::error_code error;
      const fs::path resolved = fs::canonical(folder, error);
      return error ? folder : resolved;
    }));
    if (!real) return changes_.offline.push_back(folder);
    if (*real == folder) return Walk({folder, folder});
    folder_links_.push_back({folder, *real});  // It was moved, and a link left in its place.
  }

  // Whether a link leads to something that is not reached in another way.
  bool Claim(const fs::path& link, const fs::path& target) {
    if (coverage_.Of(target) != Coverage::Verdict::kOutside) return false;
    coverage_.folders.insert(target);
    changes_.links_and_mounts[link] = target;
    return true;
  }

  void Walk(const Place& start) {
    anchors_.push_back(start.path);
    const bool is_new_link =
        start.path != start.real && !former_links_and_mounts_.contains(start.path);
    for (std::vector<Place> stack = {start}; !stack.empty();) {
      const Place place = std::move(stack.back());
      stack.pop_back();
      if (!is_new_link && PassOver(place.path)) continue;
      job_.Report(Stage::kListing, files_seen_, 0);
      auto pending = executor_.Submit([folder = place.real](TimeoutExecutor::Steps& steps) {
        return ListFolder(folder, steps);
      });
      const std::string key = DirectoryKey(place.path);
      std::vector<KnownFile> known = files_.Load(key);
      const std::optional<Listing> listing = executor_.Await(std::move(pending));
      // Asking a drive that hangs for its other folders would take as long for each.
      if (!listing) return changes_.offline.push_back(start.path);
      NoteFailure(place, listing->error);
      if (listing->device == 0 || (place.parent_device != 0 && listing->IsCache())) continue;
      if (!coverage_.folders.contains(place.path) &&
          moved_exclusions_.Recognise(place.path, place.real)) {
        coverage_.exclusions.insert(place.path);
        continue;
      }
      if (place.parent_device != 0 && listing->device != place.parent_device) {
        changes_.links_and_mounts[place.path] = "";
      }
      visited_.insert(key);
      Compare(place, key, *listing, known);
      for (auto name = listing->folders.rbegin(); name != listing->folders.rend(); ++name) {
        Place below{place.path / *name, place.real / *name, listing->device};
        if (IsOrdinary(below.path) && IsOrdinary(below.real)) stack.push_back(std::move(below));
      }
    }
  }

  bool PassOver(const fs::path& folder) {
    const auto next = directories_.lower_bound(folder);
    if (directories_.empty() || (next != directories_.end() && IsWithin(next->native(), folder)))
      return false;
    if (changes_.InScope(folder.native())) changes_.passed_over.insert(DirectoryKey(folder));
    changes_.inhabited.insert(DirectoryKey(folder));
    return true;
  }

  bool IsOrdinary(const fs::path& folder) const {
    return !coverage_.folders.contains(folder) && !coverage_.exclusions.contains(folder);
  }

  void NoteFailure(const Place& place, int error) {
    if (error == 0) return;
    const bool missing = error == ENOENT || error == ENOTDIR;
    if (missing && place.parent_device == 0) return absent_.push_back(place.path);
    if (missing || place.parent_device == 0) changes_.offline.push_back(place.path);
    if (missing) return;
    changes_.unreadable.push_back(
        {place.path, fmt::format("The folder cannot be read: {}.", std::strerror(error))});
  }

  void Compare(const Place& place, const std::string& key, const Listing& listing,
               std::vector<KnownFile>& known) {
    const auto take = [&](const std::string& name) { return TakeKnownFile(known, name); };
    for (const ListedFile& file : listing.files) files_.Compare(key, file, take(file.name));
    for (const ListedLink& link : listing.links) {
      const fs::path path = place.path / link.name;
      if (coverage_.exclusions.contains(path) || coverage_.folders.contains(path)) continue;
      if (link.kind != ListedLink::Kind::kFolder) {
        file_links_.push_back({key, link, take(link.name)});
      } else if (!IsWithin(place.real.native(), link.target)) {  // Otherwise it is a loop.
        folder_links_.push_back({path, link.target});
      }
    }
    for (const KnownFile& left : known) files_.NoteAbsent(key + left.name, left);
    files_seen_ += listing.files.size();
  }

  void CompareLink(const FileLink& file) {
    using enum ListedLink::Kind;
    const std::string path = file.directory + file.link.name;
    if (file.link.kind == kFile && Claim(path, file.link.target)) {
      return files_.Compare(
          file.directory, {file.link.name, file.link.state, file.link.metadata_stamp}, file.known);
    }
    if (file.link.kind != kFile && HoldsPictures(collection_, path))
      return changes_.offline.push_back(path);
    if (file.link.kind != kAway || file.known.picture == 0)
      return files_.NoteAbsent(path, file.known);
    if (former_links_and_mounts_.contains(path))
      changes_.links_and_mounts[path] = former_links_and_mounts_[path];
  }

  // A mount point without its drive looks like a folder that has lost every picture.
  void FindEmptiedDrives() {
    for (const auto& [path, target] : former_links_and_mounts_) {
      if (target.empty() && changes_.InScope(path)) anchors_.emplace_back(path);
    }
    for (const fs::path& anchor : anchors_) {
      if (changes_.HasPicturesWithin(anchor) || !HoldsPictures(collection_, anchor) ||
          coverage_.Of(anchor) == Coverage::Verdict::kExcluded) {
        continue;
      }
      const bool unmounted =
          former_links_and_mounts_.contains(anchor) && !changes_.links_and_mounts.contains(anchor);
      if (unmounted || !WasEmptied(collection_, anchor, changes_.away, executor_))
        changes_.offline.push_back(anchor);
    }
  }

  void ForgetUnvisited() {
    for (const fs::path& key : Query(collection_, "SELECT path FROM directories").Paths()) {
      const std::string& text = key.native();
      if (visited_.contains(text) || !changes_.InScope(text) || changes_.Unreached(text)) continue;
      for (const KnownFile& known : files_.Load(text)) files_.NoteAbsent(text + known.name, known);
    }
    files_.Finish();
    for (const auto& link : former_links_and_mounts_) {
      if (!changes_.InScope(link.first) || changes_.Unreached(link.first)) {
        changes_.links_and_mounts.insert(link);
      }
    }
  }

  const Collection& collection_;
  const ScanOptions& options_;
  MovedExclusions& moved_exclusions_;
  TimeoutExecutor& executor_;
  const Job& job_;
  Coverage coverage_;  // Grows by the targets of the links that are followed.
  Changes changes_;
  FileComparison files_;
  std::map<std::string, std::string> former_links_and_mounts_;

  std::set<fs::path> directories_;
  std::deque<Place> folder_links_;
  std::vector<FileLink> file_links_;
  std::vector<fs::path> anchors_;  // Where a drive may be attached.
  std::vector<fs::path> absent_;   // Those of them that are not there.
  std::set<std::string> visited_;
  std::size_t files_seen_ = 0;
};

}  // namespace

Changes ScanFolders(const Collection& collection, const ScanOptions& options,
                    MovedExclusions& exclusions, TimeoutExecutor& executor, const Job& job) {
  return Scanner(collection, options, exclusions, executor, job).Run();
}

}  // namespace akin
