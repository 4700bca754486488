#include "core/pipeline/scan/moves.h"

#include <algorithm>
#include <tuple>
#include <unordered_set>

#include "core/base/parallel.h"
#include "core/image/extensions.h"
#include "core/store/paths.h"
#include "core/store/query.h"

namespace akin {
namespace {

namespace fs = std::filesystem;

// A file as the collection remembers it, or as it was just found.
struct FileRecord {
  std::string path;
  FileState state;
  FileHashes hashes;  // The whole one is 0 until a collection of format 1 has been updated.

  std::string_view Name() const { return std::string_view(path).substr(path.rfind('/') + 1); }
};

// A picture that may no longer be at its path.
struct MissingFile : FileRecord {
  PictureId picture = 0;
  bool unseen = false;  // Its folder is offline or was not walked.
  bool found = false;
  std::uint64_t metadata_stamp = 0;
  bool displaced = false;  // `path` is the one that it had; see DisplacedKey.
};

struct MoveCandidate : FileRecord {
  std::size_t changed_file = 0;
  const MissingFile* match = nullptr;
};

const std::string kSelectMissingFiles =
    "SELECT path, size, modified, inode, file_hash, id, directory_path, content_hash, touched, "
    "metadata_stamp FROM located_pictures ";

MissingFile ReadMissingFile(const Query& row, bool unseen) {
  const FileState state{.size = row.Integer(1),
                        .modified = row.Integer(2),
                        .touched = row.Integer(8),
                        .inode = row.Integer(3)};
  const auto hash = [&](int column) { return static_cast<std::uint64_t>(row.Integer(column)); };
  return {{row.Text(0), state, {hash(7), hash(4)}}, row.Integer(5), unseen, false, hash(9)};
}

// Pictures whose files have vanished, or been written or replaced.
std::vector<MissingFile> VanishedFiles(const Collection& collection, const Changes& changes) {
  std::vector<MissingFile> missing_files;
  Query row(collection, kSelectMissingFiles + "WHERE id = ?");
  const auto add = [&](PictureId picture) {
    if (row.Restart(picture).Next()) missing_files.push_back(ReadMissingFile(row, false));
  };
  for (const PictureId picture : changes.vanished) add(picture);
  for (const ChangedFile& changed_file : changes.changed_files) {
    if (changed_file.former != 0) add(changed_file.former);
  }
  return missing_files;
}

// Pictures from elsewhere with a new file's inode, which are no longer there: a renamed
// folder.
std::vector<MissingFile> FilesOfRenamedFolders(const Collection& collection, const Changes& changes,
                                               TimeoutExecutor& executor) {
  std::vector<MissingFile> missing_files;
  std::set<std::tuple<std::int64_t, std::int64_t, std::int64_t>> shared;  // By hard links.
  Query row(collection, kSelectMissingFiles + "WHERE size = ? AND modified = ? AND inode = ?");
  for (const ChangedFile& changed_file : changes.changed_files) {
    const auto& [size, modified, touched, inode] = changed_file.state;
    if (shared.contains({size, modified, inode})) continue;
    for (row.Restart(size, modified, inode); row.Next();) {
      shared.emplace(size, modified, inode);
      if (changes.inhabited.contains(row.Text(6))) continue;
      if (!changes.InScope(row.View(0)) || changes.Unreached(row.View(0))) {
        missing_files.push_back(ReadMissingFile(row, true));
      }
    }
  }
  const auto keep_absent = [all = std::move(missing_files)](TimeoutExecutor::Steps& steps) mutable {
    std::erase_if(all, [&](const MissingFile& missing) {
      ++steps;
      std::error_code error;
      return fs::exists(missing.path, error) || error;
    });
    return std::move(all);
  };
  return executor.Await(executor.Submit(keep_absent)).value_or(std::vector<MissingFile>());
}

// Pictures of a volume that is away, at whose paths another has new files. It may be a copy of the
// first, as after a disk was replaced.
std::vector<MissingFile> DisplacedFiles(const Collection& collection, const Changes& changes) {
  std::vector<MissingFile> missing_files;
  std::unordered_set<std::string_view> paths;
  for (const ChangedFile& file : changes.changed_files) paths.insert(file.path);
  Query row(collection,
            kSelectMissingFiles +
                "WHERE directory IN (SELECT id FROM directories WHERE offline AND instr(path, ?))",
            Blob{kDisplacedMark});
  while (row.Next()) {
    MissingFile missing = ReadMissingFile(row, false);
    missing.path = OwnKey(row.View(6)).append(missing.Name());
    missing.displaced = true;
    if (paths.contains(missing.path)) missing_files.push_back(std::move(missing));
  }
  return missing_files;
}

// Hashes the changed files that have the size of a missing one. One of which only a folder above it
// was renamed has its name, inode and times still, and need not be read.
std::vector<MoveCandidate> HashCandidates(const Changes& changes,
                                          const std::vector<MissingFile>& missing_files,
                                          DecoderPool& decoders, const Job& job) {
  std::unordered_set<std::int64_t> sizes;
  std::map<std::pair<std::int64_t, std::string_view>, const MissingFile*> by_inode;
  for (const MissingFile& missing : missing_files) {
    sizes.insert(missing.state.size);
    by_inode[{missing.state.inode, missing.Name()}] = &missing;
  }
  std::vector<MoveCandidate> candidates;
  for (std::size_t i = 0; i < changes.changed_files.size(); ++i) {
    const ChangedFile& changed_file = changes.changed_files[i];
    if (sizes.contains(changed_file.state.size))
      candidates.push_back({{changed_file.path, changed_file.state}, i});
  }
  ParallelFor(candidates.size(), [&](std::size_t i) {
    job.Report(Stage::kListing, i, candidates.size());
    MoveCandidate& candidate = candidates[i];
    const auto same = by_inode.find({candidate.state.inode, candidate.Name()});
    if (same != by_inode.end() && same->second->state.Matches(candidate.state)) {
      candidate.hashes = same->second->hashes;
      return;
    }
    try {
      decoders.Read(candidate.path,
                    [&](Decoder& d) { candidate.hashes = d.Hashes(candidate.path, job.stop); });
    } catch (const DecodeError&) {
      candidate.path.clear();  // Decoding it will give the reason.
    }
  });
  std::erase_if(candidates, [](const MoveCandidate& candidate) { return candidate.path.empty(); });
  return candidates;
}

// Given equal sampled hashes. In doubt the file is decoded, which only costs time.
bool IsSameFile(const MissingFile& before, const MoveCandidate& now) {
  const bool same_time = before.state.modified == now.state.modified;
  const bool same_inode = before.state.inode == now.state.inode;
  const bool whole_known = before.hashes.whole != 0;
  if (whole_known ? before.hashes.whole != now.hashes.whole : before.path == now.path) return false;
  if (before.displaced) return before.path == now.path;
  if (before.unseen) return same_time && same_inode;
  if (!whole_known && !FileHashCoversEdits(now.path)) {
    return same_time && (same_inode || before.Name() == now.Name());
  }
  const bool relocated = before.state.inode == 0;
  return same_time || before.path != now.path || relocated;
}

// Copies have equal hashes, so the closest likeness is matched first.
void Match(std::vector<MissingFile>& missing_files, std::vector<MoveCandidate>& candidates) {
  using Likeness = std::string (*)(const FileRecord&);
  constexpr std::array<Likeness, 4> kLikenesses = {
      [](const FileRecord& file) { return file.path; },
      [](const FileRecord& file) { return std::to_string(file.state.inode); },
      [](const FileRecord& file) { return std::string(file.Name()); },
      [](const FileRecord&) { return std::string(); }};
  for (const Likeness likeness : kLikenesses) {
    std::multimap<std::pair<std::uint64_t, std::string>, MissingFile*> waiting;
    for (MissingFile& missing : missing_files) {
      if (!missing.found)
        waiting.emplace(std::pair(missing.hashes.sampled, likeness(missing)), &missing);
    }
    for (MoveCandidate& candidate : candidates) {
      if (candidate.match != nullptr) continue;
      const auto [begin, end] =
          waiting.equal_range({candidate.hashes.sampled, likeness(candidate)});
      const auto found = std::find_if(
          begin, end, [&](const auto& entry) { return IsSameFile(*entry.second, candidate); });
      if (found == end) continue;
      found->second->found = true;
      candidate.match = found->second;
      waiting.erase(found);
    }
  }
}

}  // namespace

void ApplyMoves(Collection& collection, Changes& changes, DecoderPool& decoders,
                TimeoutExecutor& executor, const Job& job, IndexSummary& summary) {
  if (changes.changed_files.empty()) return;
  std::vector<MissingFile> missing_files = VanishedFiles(collection, changes);
  std::ranges::move(FilesOfRenamedFolders(collection, changes, executor),
                    std::back_inserter(missing_files));
  std::ranges::move(DisplacedFiles(collection, changes), std::back_inserter(missing_files));
  std::vector<MoveCandidate> candidates = HashCandidates(changes, missing_files, decoders, job);
  Match(missing_files, candidates);
  std::erase_if(candidates,
                [](const MoveCandidate& candidate) { return candidate.match == nullptr; });

  std::unordered_set<PictureId> found;
  for (const MoveCandidate& candidate : candidates) found.insert(candidate.match->picture);
  std::vector<PictureId> overwritten;
  for (const MoveCandidate& candidate : candidates) {
    const PictureId former = changes.changed_files[candidate.changed_file].former;
    if (former != 0 && !found.contains(former)) overwritten.push_back(former);
  }
  WriteTransaction transaction(collection);
  RemovePictures(collection, overwritten);
  // Files may have swapped names, so those that stand in another's way first step aside.
  for (ChangedFile& changed_file : changes.changed_files) {
    if (!found.contains(changed_file.former)) continue;
    Execute(collection,
            "UPDATE files SET name = '/' || id WHERE id = (SELECT file FROM pictures WHERE id = ?)",
            changed_file.former);
    changed_file.former = 0;
  }
  for (const MoveCandidate& candidate : candidates) {
    PlacePicture(collection, candidate.match->picture, candidate.path, candidate.state);
    ForgetSkip(collection, candidate.path);
    ++(candidate.match->path == candidate.path ? summary.unchanged : summary.moved);
    ChangedFile& moved = changes.changed_files[candidate.changed_file];
    moved.former = candidate.match->picture;
    if (moved.metadata_stamp != candidate.match->metadata_stamp)
      changes.stale_metadata.push_back(moved);
    moved.path.clear();
  }
  transaction.Commit();
  summary.removed += overwritten.size();
  std::erase_if(changes.changed_files,
                [](const ChangedFile& changed_file) { return changed_file.path.empty(); });
  std::erase_if(changes.vanished, [&](PictureId picture) { return found.contains(picture); });
}

}  // namespace akin
