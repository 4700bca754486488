#include "core/collection/indexing/moves.h"

#include <algorithm>
#include <tuple>
#include <unordered_set>

#include "core/base/parallel.h"
#include "core/collection/query.h"
#include "core/image/extensions.h"

namespace akin {
namespace {

namespace fs = std::filesystem;

// A file as the collection remembers it, or as it was just found.
struct Sighting {
  std::string path;
  FileState state;
  std::uint64_t hash = 0;

  std::string_view Name() const { return std::string_view(path).substr(path.rfind('/') + 1); }
};

// A picture that may no longer be at its path.
struct Leaver : Sighting {
  PictureId picture = 0;
  bool unseen = false;  // Its folder is offline or was not walked.
  bool found = false;
};

struct Comer : Sighting {
  std::size_t arrival = 0;
  const Leaver* match = nullptr;
};

const std::string kSelectLeavers =
    "SELECT path, size, modified, inode, file_hash, id, directory_path FROM located_pictures ";

Leaver ReadLeaver(const Query& row, bool unseen) {
  const FileState state{
      .size = row.Integer(1), .modified = row.Integer(2), .inode = row.Integer(3)};
  return {{row.Text(0), state, static_cast<std::uint64_t>(row.Integer(4))}, row.Integer(5), unseen};
}

// Pictures whose files have vanished, or been written or replaced.
std::vector<Leaver> SeenLeavers(const Collection& collection, const Changes& changes) {
  std::vector<Leaver> leavers;
  Query row(collection, kSelectLeavers + "WHERE id = ?");
  const auto add = [&](PictureId picture) {
    if (row.Restart(picture).Next()) leavers.push_back(ReadLeaver(row, false));
  };
  for (const PictureId picture : changes.vanished) add(picture);
  for (const Arrival& arrival : changes.arrivals) {
    if (arrival.former != 0) add(arrival.former);
  }
  return leavers;
}

// Pictures from elsewhere with an arrival's inode, which are no longer there: a renamed folder.
std::vector<Leaver> UnseenLeavers(const Collection& collection, const Changes& changes,
                                  Courier& courier) {
  std::vector<Leaver> leavers;
  std::set<std::tuple<std::int64_t, std::int64_t, std::int64_t>> shared;  // By hard links.
  Query row(collection, kSelectLeavers + "WHERE size = ? AND modified = ? AND inode = ?");
  for (const Arrival& arrival : changes.arrivals) {
    const auto& [size, modified, touched, inode] = arrival.state;
    if (shared.contains({size, modified, inode})) continue;
    for (row.Restart(size, modified, inode); row.Next();) {
      shared.emplace(size, modified, inode);
      if (changes.inhabited.contains(row.Text(6))) continue;
      if (!changes.InScope(row.View(0)) || changes.Unreached(row.View(0))) {
        leavers.push_back(ReadLeaver(row, true));
      }
    }
  }
  const auto keep_absent = [all = std::move(leavers)](Courier::Steps& steps) mutable {
    std::erase_if(all, [&](const Leaver& leaver) {
      ++steps;
      std::error_code error;
      return fs::exists(leaver.path, error) || error;
    });
    return std::move(all);
  };
  return courier.Await(courier.Send(keep_absent)).value_or(std::vector<Leaver>());
}

// Hashes the arrivals that have the size of a leaver.
std::vector<Comer> FindComers(const Changes& changes, const std::vector<Leaver>& leavers,
                              Readers& readers, const Job& job) {
  std::unordered_set<std::int64_t> sizes;
  for (const Leaver& leaver : leavers) sizes.insert(leaver.state.size);
  std::vector<Comer> comers;
  for (std::size_t i = 0; i < changes.arrivals.size(); ++i) {
    const Arrival& arrival = changes.arrivals[i];
    if (sizes.contains(arrival.state.size)) comers.push_back({{arrival.path, arrival.state}, i});
  }
  ParallelFor(comers.size(), [&](std::size_t i) {
    job.Report(Stage::kListing, i, comers.size());
    Comer& comer = comers[i];
    try {
      readers.Read(comer.path, [&](Decoder& d) { comer.hash = d.FileHash(comer.path, job.stop); });
    } catch (const DecodeError&) {
      comer.path.clear();  // Decoding it will give the reason.
    }
  });
  std::erase_if(comers, [](const Comer& comer) { return comer.path.empty(); });
  return comers;
}

// Given equal hashes. In doubt the file is decoded, which only costs time.
bool IsSameFile(const Leaver& before, const Comer& now) {
  const bool same_time = before.state.modified == now.state.modified;
  const bool same_inode = before.state.inode == now.state.inode;
  if (before.unseen) return same_time && same_inode;
  if (!FileHashCoversEdits(now.path)) {
    return same_time && before.path != now.path && (same_inode || before.Name() == now.Name());
  }
  const bool relocated = before.state.inode == 0;
  return same_time || before.path != now.path || relocated;
}

// Copies have equal hashes, so the closest likeness is matched first.
void Match(std::vector<Leaver>& leavers, std::vector<Comer>& comers) {
  using Likeness = std::string (*)(const Sighting&);
  constexpr std::array<Likeness, 4> kLikenesses = {
      [](const Sighting& file) { return file.path; },
      [](const Sighting& file) { return std::to_string(file.state.inode); },
      [](const Sighting& file) { return std::string(file.Name()); },
      [](const Sighting&) { return std::string(); }};
  for (const Likeness likeness : kLikenesses) {
    std::multimap<std::pair<std::uint64_t, std::string>, Leaver*> waiting;
    for (Leaver& leaver : leavers) {
      if (!leaver.found) waiting.emplace(std::pair(leaver.hash, likeness(leaver)), &leaver);
    }
    for (Comer& comer : comers) {
      if (comer.match != nullptr) continue;
      const auto [begin, end] = waiting.equal_range({comer.hash, likeness(comer)});
      const auto found = std::find_if(
          begin, end, [&](const auto& entry) { return IsSameFile(*entry.second, comer); });
      if (found == end) continue;
      found->second->found = true;
      comer.match = found->second;
      waiting.erase(found);
    }
  }
}

}  // namespace

void ApplyMoves(Collection& collection, Changes& changes, Readers& readers, Courier& courier,
                const Job& job, IndexSummary& summary) {
  if (changes.arrivals.empty()) return;
  std::vector<Leaver> leavers = SeenLeavers(collection, changes);
  std::ranges::move(UnseenLeavers(collection, changes, courier), std::back_inserter(leavers));
  std::vector<Comer> comers = FindComers(changes, leavers, readers, job);
  Match(leavers, comers);
  std::erase_if(comers, [](const Comer& comer) { return comer.match == nullptr; });

  std::unordered_set<PictureId> found;
  for (const Comer& comer : comers) found.insert(comer.match->picture);
  std::vector<PictureId> overwritten;
  for (const Comer& comer : comers) {
    const PictureId former = changes.arrivals[comer.arrival].former;
    if (former != 0 && !found.contains(former)) overwritten.push_back(former);
  }
  WriteTransaction transaction(collection);
  RemovePictures(collection, overwritten);
  // Files may have swapped names, so those that stand in another's way first step aside.
  for (Arrival& arrival : changes.arrivals) {
    if (!found.contains(arrival.former)) continue;
    Execute(collection, "UPDATE pictures SET name = '/' || id WHERE id = ?", arrival.former);
    arrival.former = 0;
  }
  for (const Comer& comer : comers) {
    PlacePicture(collection, comer.match->picture, comer.path, comer.state);
    ForgetSkip(collection, comer.path);
    ++(comer.match->path == comer.path ? summary.unchanged : summary.moved);
    changes.arrivals[comer.arrival].path.clear();
  }
  transaction.Commit();
  summary.removed += overwritten.size();
  std::erase_if(changes.arrivals, [](const Arrival& arrival) { return arrival.path.empty(); });
  std::erase_if(changes.vanished, [&](PictureId picture) { return found.contains(picture); });
}

}  // namespace akin
