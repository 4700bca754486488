#pragma once

#include <atomic>
#include <chrono>
#include <filesystem>
#include <functional>
#include <set>
#include <vector>

#include "core/base/job.h"
#include "core/image/decoder.h"
#include "core/store/catalogue.h"
#include "core/store/collection.h"

namespace akin {

struct IndexOptions {
  // These are added, and only they are updated. None: every known folder is updated.
  std::vector<std::filesystem::path> folders;
  // If there are any, files are looked for only directly in these and on the way down to them.
  std::set<std::filesystem::path> directories;
  bool retry_skipped = false;  // Also try skipped files that have not changed.
  bool search_early = false;   // Make pictures searchable as they come: at 200, 800, 3,200...
  const std::atomic<bool>* paused = nullptr;  // Work waits while this is true.
  // Called from any thread when pictures were added, moved or removed; a few times a second.
  std::function<void()> on_pictures_changed;
  // Called when signatures have been brought up to date, so that a search sees more.
  std::function<void()> on_searchable;
  // The pictures that the user is looking at, which the models read first. Called between batches.
  std::function<std::vector<PictureId>()> in_view;
  DecoderOptions decoder;
};

struct IndexSummary {
  std::size_t added = 0;
  std::size_t changed = 0;
  std::size_t moved = 0;
  std::size_t removed = 0;
  std::size_t unchanged = 0;
  std::vector<SkippedFile>
      skipped;  // Tried in this run. A bad file is a result; a failed job throws.
  std::vector<std::filesystem::path> offline;   // Folders that could not be reached.
  std::vector<std::filesystem::path> excluded;  // Those of the options that were not added.
  bool cancelled = false;                       // What was done is kept, and the next run resumes.
};

// The whole job, for both programs: the files, the quick features and their signatures, and then
// the deferred ones, which searches use as they come.
// Throws Error if another update of this collection is running.
IndexSummary UpdateCollection(Collection& collection, const IndexOptions& options, const Job& job);

// Its first step alone: brings the pictures in line with the files. Needs an IndexLock
// where another update may run. `checkpoint` is called between files, as search_early describes.
IndexSummary UpdateFiles(Collection& collection, const IndexOptions& options, const Job& job,
                         const std::function<void()>& checkpoint = {});

}  // namespace akin
