#include "core/pipeline/import.h"

#include <xxhash.h>

#include <algorithm>
#include <ctime>
#include <mutex>

#include "core/base/parallel.h"
#include "core/image/copies/edit_check.h"
#include "core/image/extensions.h"
#include "core/image/thumbnail.h"
#include "core/pipeline/backfill.h"
#include "core/platform/process.h"
#include "core/store/descriptions.h"
#include "core/store/file_metadata.h"
#include "core/store/filter/blocks.h"
#include "core/store/query.h"

namespace akin {
namespace {

struct Outcome {
  const ChangedFile* file = nullptr;
  std::optional<DecodeError> error;
  PictureFacts facts;
  PictureContent content;
  Metadata metadata;
  bool unrelated = false;  // To the picture that was at its path.
};

Outcome Examine(const ChangedFile& file, FamilySet families, DecoderPool& decoders,
                const Job& job) {
  DecodedPicture picture;
  try {
    decoders.Read(file.path, [&](Decoder& decoder) {
      picture = decoder.Decode(file.path, DecodingSide(families), job.stop);
    });
  } catch (const DecodeError& error) {
    return {&file, error};
  }
  Bytes thumbnail = EncodeThumbnail(picture.pixels);
  const PictureFacts facts{
      .hashes = picture.hashes,
      .fingerprint = XXH3_64bits_withSeed(thumbnail.data(), thumbnail.size(), picture.size.area()),
      .width = picture.size.width,
      .height = picture.size.height,
      .taken = ToLocalSeconds(file.state.modified / 1'000'000'000)};
  Description description(thumbnail, picture.pixels);
  return {&file,
          std::nullopt,
          facts,
          {std::move(thumbnail), ExtractPacked(description, families)},
          std::move(picture.metadata)};
}

// The same bytes are the same picture, however differently an earlier release drew them.
bool IsUnrelated(const Collection& collection, PictureId former, const Outcome& outcome) {
  const FileHashes& hashes = outcome.facts.hashes;
  if (Query(collection,
            "SELECT 1 FROM located_pictures WHERE id = ? AND file_hash = ? "
            "AND content_hash IN (0, ?)",
            former, hashes.sampled, hashes.whole)
          .Next()) {
    return false;
  }
  const Bytes before = LoadThumbnail(collection, former);
  return outcome.content.thumbnail != before && !IsEditOf(outcome.content.thumbnail, before);
}

// Gathers outcomes from all threads, so that the collection is locked only for moments.
class BatchWriter {
 public:
  BatchWriter(Collection& collection, const IndexOptions& options, IndexSummary& summary)
      : collection_(collection), options_(options), summary_(summary) {}

  void Add(Outcome outcome) {
    using namespace std::chrono_literals;
    {
      const std::scoped_lock lock(pending_mutex_);
      pending_.push_back(std::move(outcome));
      const auto now = std::chrono::steady_clock::now();
      if (now < next_commit_ && !IsPaused(options_)) return;
      next_commit_ = now + 300ms;
    }
    Commit();
  }

  void Commit() {
    const std::scoped_lock writing(writing_mutex_);
    std::vector<Outcome> batch;
    {
      const std::scoped_lock lock(pending_mutex_);
      batch.swap(pending_);
    }
    if (batch.empty()) return;
    std::ranges::sort(batch, {}, &Outcome::file);
    WriteTransaction transaction(collection_);
    for (const Outcome& outcome : batch) outcome.error ? StoreFailure(outcome) : Store(outcome);
    transaction.Commit();
    if (++commits_ % kCommitsBetweenRefreshes == 0) RefreshFilterBlocks(collection_);
    if (options_.on_pictures_changed) options_.on_pictures_changed();
  }

 private:
  static constexpr int kCommitsBetweenRefreshes = 32;

  void Store(const Outcome& outcome) {
    const auto& [path, state, former, stamp, counted] = *outcome.file;
    ForgetSkip(collection_, path);
    if (outcome.unrelated) RemovePictures(collection_, std::span(&former, 1));
    if (former == 0 || outcome.unrelated) {
      const PictureId added = AddPicture(collection_, path, state, outcome.facts, outcome.content);
      StoreFileMetadata(collection_, added, outcome.metadata, stamp);
      ++(former == 0 ? summary_.added : summary_.changed);
      return;
    }
    // Where only metadata was edited, the features and the signatures stay.
    if (LoadPicture(collection_, former)->fingerprint != outcome.facts.fingerprint) {
      ReplaceContent(collection_, former, outcome.content);
    }
    PlacePicture(collection_, former, path, state);
    StoreFacts(collection_, former, outcome.facts);
    StoreFileMetadata(collection_, former, outcome.metadata, stamp);
    if (!counted) ++summary_.changed;
  }

  void StoreFailure(const Outcome& outcome) {
    const ChangedFile& file = *outcome.file;
    const bool retry = outcome.error->kind == DecodeError::Kind::kReadError;
    const bool shown = file.former != 0 || HasPictureExtension(file.path) ||
                       outcome.error->kind == DecodeError::Kind::kBadFile;
    RecordSkip(collection_, file, shown ? outcome.error->reason : "", retry);
    if (shown) summary_.skipped.push_back({file.path, outcome.error->reason});
    if (file.former == 0 || retry) return;
    RemovePictures(collection_, std::span(&file.former, 1));
    ++summary_.removed;
  }

  Collection& collection_;
  const IndexOptions& options_;
  IndexSummary& summary_;
  std::mutex writing_mutex_;
  std::mutex pending_mutex_;
  std::vector<Outcome> pending_;
  std::chrono::steady_clock::time_point next_commit_;
  int commits_ = 0;
};

}  // namespace

void RenewThumbnailsOfFormat1(const Collection& collection, Changes& changes) {
  Query never_hashed(collection,
                     "SELECT 1 FROM located_pictures WHERE id = ? AND content_hash = 0");
  std::erase_if(changes.stale_metadata, [&](const ChangedFile& file) {
    if (HasExtension(file.path, {"jpg", "jpeg", "jpe", "jfif"}) ||
        !never_hashed.Restart(file.former).Next()) {
      return false;
    }
    changes.changed_files.emplace_back(file).counted = true;
    return true;
  });
}

void ImportFiles(Collection& collection, std::span<const ChangedFile> changed_files,
                 DecoderPool& decoders, const IndexOptions& options, const Job& job,
                 const std::function<void()>& checkpoint, IndexSummary& summary) {
  // Other files are only glanced at, in case they are pictures after all, and are not counted.
  const auto counts = [](const ChangedFile& file) { return HasPictureExtension(file.path); };
  const std::size_t total = std::ranges::count_if(changed_files, counts);
  std::atomic<std::size_t> done = 0;
  const FamilySet families = ImportedFamilies();
  BatchWriter writer(collection, options, summary);
  const auto import = [&](const ChangedFile& file) {
    Outcome outcome = Examine(file, families, decoders, job);
    outcome.unrelated =
        file.former != 0 && !outcome.error && IsUnrelated(collection, file.former, outcome);
    writer.Add(std::move(outcome));
    job.Report(Stage::kReading, done += counts(file) ? 1 : 0, total);
  };
  constexpr std::size_t kFirstCheckpoint = 200;
  std::size_t end = options.search_early && checkpoint ? kFirstCheckpoint : changed_files.size();
  for (std::size_t begin = 0; begin < changed_files.size(); begin = std::exchange(end, 4 * end)) {
    if (begin > 0) checkpoint();
    try {
      job.Report(Stage::kReading, done, total);
      ParallelFor(std::min(end, changed_files.size()) - begin,
                  [&](std::size_t i) { import(changed_files[begin + i]); });
    } catch (const Cancelled&) {
      writer.Commit();
      throw;
    }
    writer.Commit();
  }
}

}  // namespace akin
