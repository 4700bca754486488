#include "core/pipeline/duplicates/trash.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "core/image/extensions.h"
#include "core/image/sidecars.h"
#include "core/pipeline/duplicates/file_bytes.h"
#include "core/platform/file.h"
#include "core/store/picture_rows.h"
#include "core/store/query.h"

namespace akin {
namespace {

namespace fs = std::filesystem;

// Both in the collection and on its drive.
bool IsAsShown(const Collection& collection, const Picture& shown) {
  const std::optional<Picture> now = LoadPicture(collection, shown.id);
  return now && now->path == shown.path && IsUnchanged(shown.path, shown.State());
}

// Throws Error, with the reason, unless the extra may go.
void CheckRemoval(const Collection& collection, const Removal& removal,
                  const std::set<PictureId>& leaving) {
  const fs::path& extra = removal.extra.path;
  const fs::path& keeper = removal.keeper.path;
  const auto refuse_if = [&](bool wrong, std::string_view what) {
    if (wrong) throw Error(fmt::format("The picture to keep, {}, {}.", keeper.string(), what));
  };
  std::error_code error;
  refuse_if(leaving.contains(removal.keeper.id), "is itself on the list");
  refuse_if(!StatusOf(keeper), "is offline or gone");
  refuse_if(fs::is_symlink(keeper, error), "is only a link");
  if (!StatusOf(extra)) throw Error("It is offline or gone.");
  refuse_if(fs::equivalent(extra, keeper, error) || error, "is the same file by another path");
  refuse_if(!IsAsShown(collection, removal.keeper), "has changed since they were compared");
  if (!IsAsShown(collection, removal.extra)) throw Error("It has changed since it was compared.");
  refuse_if(!IsReadable(keeper), "cannot be read");
  refuse_if(removal.kind == DuplicateKind::kIdentical && !HaveSameBytes(extra, keeper),
            "does not have the same bytes");
}

// photo.xmp may describe photo.nef as well as photo.jpg. A sidecar goes with the last of its files.
class SidecarOwners {
 public:
  // Forgets the picture, and returns the sidecars that describe no other.
  std::vector<fs::path> Release(const fs::path& picture) {
    const fs::path folder = picture.parent_path();
    const auto [entry, is_new] = owners_.try_emplace(folder);
    auto& owners = entry->second;
    if (is_new) owners = ListOwners(folder);
    std::vector<fs::path> orphans;
    for (const SidecarName& sidecar : PossibleSidecars(picture.filename().native())) {
      const auto found = owners.find(sidecar.name);
      if (found == owners.end()) continue;
      found->second.erase(picture.filename());
      if (found->second.empty()) orphans.push_back(folder / sidecar.name);
    }
    return orphans;
  }

 private:
  using Owners = std::map<std::string, std::set<std::string>>;  // By the sidecar's name.

  // Any other file may own one, such as a video or a picture that Akin does not read.
  static Owners ListOwners(const fs::path& folder) {
    const Directory directory = ReadDirectory(folder, [](std::string_view) { return true; });
    Owners owners;
    if (directory.error != 0) return owners;
    for (const DirectoryEntry& entry : directory.entries) {
      if (HasExtension(entry.name, {"xmp", "json"})) owners[entry.name];
    }
    for (const DirectoryEntry& entry : directory.entries) {
      if (owners.empty() || owners.contains(entry.name)) continue;
      for (const SidecarName& sidecar : PossibleSidecars(entry.name)) {
        if (owners.contains(sidecar.name)) owners[sidecar.name].insert(entry.name);
      }
    }
    return owners;
  }

  std::map<fs::path, Owners> owners_;
};

// Passes on what the user made, and takes the picture out of the collection.
void ForgetTrashed(Collection& collection, TrashReport& report) {
  WriteTransaction transaction(collection);
  std::vector<PictureId> extras;
  for (TrashedPicture& trashed : report.trashed) {
    const PictureId extra = extras.emplace_back(trashed.removal.extra.id);
    trashed.edits = LoadEdits(collection, extra);
    trashed.unpass = PassTags(collection, extra, trashed.removal.keeper.id);
    DeleteEdits(collection, extra);
  }
  for (const SearchId id : Query(collection, "SELECT id FROM searches").Integers()) {
    const SavedSearch before = LoadSearch(collection, id).value();
    SavedSearch after = before;
    if (!PassMarksToKeepers(report.trashed, after)) continue;
    SaveSearch(collection, after);
    report.searches.push_back(before);
  }
  RemovePictures(collection, extras);
  transaction.Commit();
}

}  // namespace

TrashReport MoveToTrash(Collection& collection, std::span<const Removal> removals, const Job& job) {
  std::set<PictureId> leaving;
  for (const Removal& removal : removals) leaving.insert(removal.extra.id);
  TrashReport report;
  SidecarOwners sidecars;
  for (std::size_t i = 0; i < removals.size() && !job.stop.stop_requested(); ++i) {
    if (job.on_progress) job.on_progress({Stage::kComparing, i, removals.size()});
    const Removal& removal = removals[i];
    try {
      CheckRemoval(collection, removal, leaving);
      report.trashed.push_back({removal,
                                LoadIdentity(collection, removal.extra.id).value(),
                                {TrashFile(removal.extra.path)}});
    } catch (const Error& error) {
      report.refused.push_back({removal.extra.path, error.what()});
      continue;
    }
    for (const fs::path& sidecar : sidecars.Release(removal.extra.path)) {
      try {
        report.trashed.back().files.push_back(TrashFile(sidecar));
      } catch (const Error& error) {
        report.refused.push_back({sidecar, error.what()});
      }
    }
  }
  try {
    if (!report.trashed.empty()) ForgetTrashed(collection, report);
  } catch (const Error&) {  // Marks that cannot be passed on are not to be lost.
    for (const TrashedPicture& trashed : report.trashed) {
      std::ranges::for_each(trashed.files, RestoreFromTrash);
    }
    throw;
  }
  return report;
}

std::vector<SkippedFile> UndoTrash(Collection& collection, const TrashReport& report) {
  std::vector<SkippedFile> failures;
  std::vector<TrashedPicture> restored;
  std::vector<TrashedPicture> still_trashed;
  for (const TrashedPicture& trashed : report.trashed) {
    std::size_t done = 0;
    try {
      for (; done < trashed.files.size(); ++done) RestoreFromTrash(trashed.files[done]);
    } catch (const Error& error) {
      failures.push_back({trashed.files[done].original, error.what()});
    }
    (done > 0 ? restored : still_trashed).push_back(trashed);
  }

  WriteTransaction transaction(collection);
  for (const TrashedPicture& trashed : restored) {
    AddMissing(collection, trashed.removal.extra.id, trashed.identity, {});
    AddEdits(collection, trashed.removal.extra.id, trashed.edits);
  }
  // A keyword that several extras had was passed on once, so the keeper needs it until all are
  // back.
  std::set<PictureId> still_keeping;
  for (const TrashedPicture& trashed : still_trashed)
    still_keeping.insert(trashed.removal.keeper.id);
  for (const TrashedPicture& trashed : restored) {
    if (!still_keeping.contains(trashed.removal.keeper.id)) ApplyChange(collection, trashed.unpass);
  }
  for (SavedSearch search : report.searches) {
    SavedSearch passed = search;
    PassMarksToKeepers(report.trashed, passed);
    if (LoadSearch(collection, search.id) != passed) continue;  // The user has gone on with it.
    PassMarksToKeepers(still_trashed, search);
    SaveSearch(collection, search);
  }
  transaction.Commit();
  return failures;
}

bool PassMarksToKeepers(std::span<const TrashedPicture> trashed, SavedSearch& search) {
  std::map<std::optional<PictureId>, const Removal*> removals;
  for (const TrashedPicture& picture : trashed) {
    removals[picture.removal.extra.id] = &picture.removal;
  }
  const SavedSearch before = search;
  for (SearchStep& step : search.history) {
    const auto lists = {&step.request.query, &step.request.relevant, &step.request.irrelevant};
    const auto names = [](const std::vector<Example>* list, PictureId picture) {
      return std::ranges::count(*list, picture, &Example::picture) > 0;
    };
    for (std::vector<Example>* list : lists) {
      for (std::size_t i = list->size(); i-- > 0;) {
        Example& example = (*list)[i];
        const auto found = removals.find(example.picture);
        // A part lies elsewhere in another picture, so it stays with the extra's last thumbnail.
        if (found == removals.end() ||
            (example.IsPart() && found->second->kind != DuplicateKind::kIdentical)) {
          continue;
        }
        const PictureId keeper = found->second->keeper.id;
        if (std::ranges::none_of(lists, [&](auto* other) { return names(other, keeper); })) {
          example.picture = keeper;
        } else if (list != &step.request.query || names(list, keeper)) {
          list->erase(list->begin() + i);  // The keeper's own mark stands.
        }
      }
    }
  }
  return search != before;
}

}  // namespace akin
