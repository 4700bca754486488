#include "core/pipeline/backfill.h"

#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <set>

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

Backfill::Backfill(Collection& collection, FamilySet families)
    : collection_(collection), missing_(FindMissingFeatures(collection, families)) {
  if (missing_.empty()) return;
  for (const auto& [id, lacking] : missing_) pending_ |= lacking;
  queue_ = Query(collection,
                 "SELECT pictures.id FROM files JOIN pictures ON file = files.id "
                 "ORDER BY taken")
               .Integers();
}

std::vector<Backfill::Task> Backfill::TakeBatch(std::vector<PictureId> wanted, std::size_t size) {
  std::vector<Task> batch;
  std::ranges::reverse(wanted);
  for (std::vector<PictureId>* ids : {&wanted, &queue_}) {
    for (; !ids->empty() && batch.size() < size; ids->pop_back()) {
      const auto lacking = missing_.extract(ids->back());
      if (!lacking) continue;
      if (std::optional<Picture> picture = LoadPicture(collection_, lacking.key())) {
        batch.push_back({std::move(*picture), lacking.mapped()});
      }
    }
  }
  return batch;
}

std::vector<PackedFeatures> Backfill::Extract(const Task& task, DecoderPool& decoders,
                                              const Job& job) const {
  const Picture& picture = task.picture;
  if (auto copied = LoadFeaturesOfCopy(collection_, picture.fingerprint, task.families)) {
    return std::move(*copied);
  }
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

void Backfill::Run(DecoderPool& decoders, const Job& job, const std::function<void()>& checkpoint,
                   const std::function<std::vector<PictureId>()>& in_view) {
  const bool slow = (pending_ & ~ImportedFamilies()).any();
  const std::size_t batch_size = (slow ? 16 : 64) * ThreadCount();  // A few seconds at most.
  const Progress start{slow ? Stage::kEmbedding : Stage::kReading, 0, missing_.size(),
                       ModelTitles(pending_)};
  const auto report = [&](std::size_t done) {
    job.Report(Progress{start.stage, done, start.total, start.models});
  };
  std::atomic<std::size_t> started = 0;
  const auto extract_and_save = [&](std::span<const Task> tasks) {
    if (tasks.empty()) return;
    std::vector<std::vector<PackedFeatures>> features(tasks.size());
    ParallelFor(tasks.size(), [&](std::size_t i) {
      report(started++);
      features[i] = Extract(tasks[i], decoders, job);
    });
    WriteTransaction transaction(collection_);
    for (std::size_t i = 0; i < tasks.size(); ++i) {
      SaveFeatures(collection_, tasks[i].picture.id, features[i]);
    }
    transaction.Commit();
  };
  CheckpointClock clock;
  while (!missing_.empty() && !queue_.empty()) {
    if (started > 0) clock.RunIfDue(checkpoint);
    std::vector<Task> firsts;
    std::vector<Task> copies;  // They wait, and then find their features stored.
    std::set<std::uint64_t> seen;
    for (Task& task : TakeBatch(in_view ? in_view() : std::vector<PictureId>(), batch_size)) {
      (seen.insert(task.picture.fingerprint).second ? firsts : copies).push_back(std::move(task));
    }
    extract_and_save(firsts);
    extract_and_save(copies);
  }
  if (start.total > 0) report(start.total);
}

}  // namespace akin
