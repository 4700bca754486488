#include "core/pipeline/backfill.h"

#include <fmt/format.h>

#include <algorithm>
#include <atomic>

#include "core/base/parallel.h"

namespace akin {
namespace {

bool RunsAtImport(const Extractor& extractor) {
  return extractor.schedule == Schedule::kAtImport || extractor.NeedsOriginal();
}

std::string ModelTitles(FamilySet families) {
  std::vector<std::string_view> titles;
  for (const FamilyIndex family : MembersOf(families)) {
    if (!Extractors()[family].model_title.empty())
      titles.push_back(Extractors()[family].model_title);
  }
  return fmt::format("{}", fmt::join(titles, " and "));
}

// Lets a costly step run early once, and then as the work doubles or every two minutes, but never
// for more than about a twentieth of the time.
class CheckpointClock {
 public:
  void RunIfDue(const std::function<void()>& checkpoint) {
    const Clock::time_point before = Clock::now();
    if (!checkpoint || before < next_) return;
    checkpoint();
    const Clock::time_point after = Clock::now();
    const auto usual = std::min<Clock::duration>(after - start_, std::chrono::minutes(2));
    next_ = after + std::max(usual, 20 * (after - before));
  }

 private:
  using Clock = std::chrono::steady_clock;

  Clock::time_point start_ = Clock::now();
  Clock::time_point next_ = start_;
};

}  // namespace

FamilySet ImportedFamilies() {
  return FamiliesWhere([](const Extractor& extractor) {
    return extractor.IsStored() && RunsAtImport(extractor) && extractor.IsAvailable();
  });
}

FamilySet DeferredFamilies() {
  return FamiliesWhere([](const Extractor& extractor) {
    return extractor.IsStored() && !RunsAtImport(extractor) && extractor.IsAvailable();
  });
}

int DecodingSide(FamilySet families) {
  int side = kThumbnailSide;
  for (const FamilyIndex family : MembersOf(families)) {
    side = std::max(side, Extractors()[family].input_side);
  }
  return side;
}

Backfill::Backfill(Collection& collection, FamilySet families) : collection_(collection) {
  const std::map<PictureId, FamilySet> missing = FindMissingFeatures(collection, families);
  std::vector<PictureId> ids;
  ids.reserve(missing.size());
  for (const auto& [id, lacking] : missing) ids.push_back(id);
  for (std::optional<Picture>& picture : LoadPictures(collection, ids)) {
    const FamilySet lacking = missing.at(picture.value().id);
    tasks_.push_back({std::move(*picture), lacking});
    pending_ |= lacking;
  }
  std::ranges::stable_sort(tasks_, std::greater(),
                           [](const Task& task) { return task.picture.taken; });
}

std::vector<PackedFeatures> Backfill::Extract(const Task& task, DecoderPool& decoders,
                                              const Job& job) const {
  const Picture& picture = task.picture;
  cv::Mat3b original;
  if (const int side = DecodingSide(task.families); side > kThumbnailSide && !picture.offline) {
    try {
      decoders.Read(picture.path, [&](Decoder& decoder) {
        original = decoder.DecodePixels(picture.path, side, job.stop).pixels;
      });
    } catch (const DecodeError&) {
      original.release();  // It stays pending. Scanning its folder tells the user what is wrong.
    }
  }
  Description description = LoadDescription(collection_, picture.id, task.families, original);
  return ExtractPacked(description, task.families);
}

void Backfill::Run(DecoderPool& decoders, const Job& job, const std::function<void()>& checkpoint) {
  const bool slow = (pending_ & ~ImportedFamilies()).any();
  const std::size_t batch_size = (slow ? 16 : 64) * ThreadCount();  // A few seconds at most.
  const Progress start{slow ? Stage::kEmbedding : Stage::kReading, 0, tasks_.size(),
                       ModelTitles(pending_)};
  const auto report = [&](std::size_t done) {
    job.Report(Progress{start.stage, done, start.total, start.models});
  };
  std::atomic<std::size_t> started = 0;
  CheckpointClock clock;
  for (std::size_t first = 0; first < tasks_.size(); first += batch_size) {
    if (first > 0) clock.RunIfDue(checkpoint);
    std::vector<std::vector<PackedFeatures>> batch(std::min(batch_size, tasks_.size() - first));
    ParallelFor(batch.size(), [&](std::size_t i) {
      report(started++);
      batch[i] = Extract(tasks_[first + i], decoders, job);
    });
    WriteTransaction transaction(collection_);
    for (std::size_t i = 0; i < batch.size(); ++i) {
      SaveFeatures(collection_, tasks_[first + i].picture.id, batch[i]);
    }
    transaction.Commit();
  }
  if (!tasks_.empty()) report(tasks_.size());
}

}  // namespace akin
