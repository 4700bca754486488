#include "core/pipeline/update.h"

#include <SQLiteCpp/Exception.h>
#include <fmt/core.h>

#include <algorithm>

#include "core/image/thumbnail.h"
#include "core/index/update.h"
#include "core/pipeline/backfill.h"
#include "core/pipeline/duplicates/check.h"
#include "core/pipeline/import.h"
#include "core/pipeline/keywords/sidecar_writer.h"
#include "core/pipeline/keywords/suggestions.h"
#include "core/pipeline/refresh_metadata.h"
#include "core/pipeline/scan/moves.h"
#include "core/pipeline/scan/scanner.h"
#include "core/pipeline/scan/volumes.h"
#include "core/store/damage.h"
#include "core/store/erasure.h"
#include "core/store/filter/blocks.h"
#include "core/store/folders.h"
#include "core/store/index_lock.h"
#include "core/store/missing_pictures.h"
#include "core/store/paths.h"
#include "core/store/query.h"

namespace akin {
namespace {

namespace fs = std::filesystem;

// Adds all of them that are not excluded or, if one is no folder, none. Returns them as the
// collection spells them.
std::vector<fs::path> AddFolders(Collection& collection, std::vector<fs::path> folders,
                                 TimeoutExecutor& executor) {
  const Coverage known(collection);
  for (fs::path& folder : folders) {
    const fs::path tidy = TidyPath(folder);
    const auto resolve = [folder](TimeoutExecutor::Steps&) { return ResolveFolder(folder); };
    const std::optional<fs::path> real =
        known.folders.contains(tidy) ? tidy : executor.Await(executor.Submit(resolve));
    if (!real) throw Error(fmt::format("The drive of {} does not answer.", tidy.string()));
    folder = *real;
  }
  for (const fs::path& folder : folders) {
    if (known.Of(folder) != Coverage::Verdict::kExcluded) AddResolvedFolder(collection, folder);
  }
  return folders;
}

// The job, waiting at each report while it is paused.
Job Pausable(const IndexOptions& options, const Job& job) {
  return {job.stop, [&](const Progress& progress) {
            job.Report(progress);
            WaitWhilePaused(options, job);
          }};
}

void SyncWithFiles(Collection& collection, const IndexOptions& options, const Job& job,
                   const std::function<void()>& checkpoint, IndexSummary& summary) {
  const auto announce_if = [&](bool changed) {
    if (changed && options.on_pictures_changed) options.on_pictures_changed();
  };
  const BulkChange bulk(collection);
  TimeoutExecutor executor(options.decoder.patience, job.stop);
  const std::vector<fs::path> folders = AddFolders(collection, options.folders, executor);
  Volumes volumes(collection, executor);
  announce_if(volumes.Follow());
  MovedExclusions exclusions(collection, executor);
  const auto scan = [&] {
    return ScanFolders(
        collection,
        {folders, options.directories, volumes.AwayDirectories(), options.retry_skipped},
        exclusions, executor, job);
  };
  Changes changes = scan();
  DecoderPool decoders(options, changes.scope, job);
  if (volumes.NoticeNewTwins(changes, decoders, job)) changes = scan();
  if (folders.empty() && options.directories.empty()) exclusions.AdoptReplacements();
  volumes.Record(changes);
  const Coverage coverage(collection);
  std::ranges::copy_if(folders, std::back_inserter(summary.excluded), [&](const fs::path& folder) {
    return coverage.Of(folder) == Coverage::Verdict::kExcluded;
  });
  summary.unchanged = changes.unchanged;
  summary.changed = changes.changed_sidecars;
  summary.offline = changes.offline;
  summary.skipped = changes.unreadable;
  announce_if(RecordFolderStates(collection, changes));

  ApplyMoves(collection, changes, decoders, executor, job, summary);
  const bool excluded_left =
      !coverage.exclusions.empty() &&
      std::ranges::any_of(LoadPictures(collection, changes.vanished), [&](const auto& picture) {
        return picture && coverage.Of(picture->path) == Coverage::Verdict::kExcluded;
      });
  RemovePictures(collection, changes.vanished);
  summary.removed += changes.vanished.size();
  EraseExcludedPictures(collection, excluded_left);
  announce_if(summary.moved + summary.removed > 0);

  RenewThumbnailsOfFormat1(collection, changes);
  ImportFiles(collection, changes.changed_files, decoders, options, job, checkpoint, summary);
  announce_if(RestoreMissingPictures(collection));
  RefreshMetadata(collection, changes.stale_metadata, decoders, job);
  if (!changes.stale_metadata.empty() || !changes.changed_files.empty()) {
    ReconcileEdits(collection, options.decoder, job);
  }
  announce_if(!changes.stale_metadata.empty());
  Execute(collection,
          "DELETE FROM directories "
          "WHERE NOT EXISTS (SELECT 1 FROM files WHERE directory = directories.id) "
          "AND NOT EXISTS (SELECT 1 FROM skipped WHERE directory = directories.id)");
  RefreshFilterBlocks(collection, job);
}

}  // namespace

IndexSummary UpdateFiles(Collection& collection, const IndexOptions& options, const Job& job,
                         const std::function<void()>& checkpoint) {
  IndexSummary summary;
  try {
    SyncWithFiles(collection, options, Pausable(options, job), checkpoint, summary);
  } catch (const Cancelled&) {
    summary.cancelled = true;
  }
  std::ranges::sort(summary.skipped, {}, &SkippedFile::path);
  return summary;
}

IndexSummary UpdateCollection(Collection& collection, const IndexOptions& options, const Job& job) {
  const IndexLock lock(collection);
  const Job pausable = Pausable(options, job);
  const auto make_searchable = [&](FamilySet unfinished) {
    if (UpdateSignatures(collection, pausable, unfinished) && options.on_searchable) {
      options.on_searchable();
    }
  };
  IndexSummary summary;
  try {
    summary = UpdateFiles(collection, options, job, [&] { make_searchable(FamilySet().set()); });
    if (summary.cancelled) return summary;
    const std::set<fs::path> folders = Coverage(collection).folders;
    DecoderPool decoders(options, {folders.begin(), folders.end()}, pausable);
    Backfill(collection, ImportedFamilies()).Run(decoders, pausable);
    Backfill deferred(collection, DeferredFamilies());
    const auto checkpoint = [&] { make_searchable(deferred.Pending()); };
    checkpoint();
    if (CheckForDuplicates(collection, options, pausable) && options.on_searchable) {
      options.on_searchable();
    }
    if (deferred.Pending().any()) {
      deferred.Run(decoders, pausable, checkpoint, options.in_view);
      make_searchable({});
    }
    UpdateSuggestions(collection, pausable);
  } catch (const Cancelled&) {
    summary.cancelled = true;
  } catch (const BadThumbnail&) {
    throw CollectionDamaged();
  } catch (const SQLite::Exception& error) {
    ThrowStoreError(collection.File(), error.getErrorCode(), error.what());
  }
  return summary;
}

}  // namespace akin
