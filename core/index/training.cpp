#include "core/index/training.h"

#include <atomic>

#include "core/base/parallel.h"
#include "core/store/checksum.h"
#include "core/store/descriptions.h"

namespace akin {
namespace {

using Encoders = std::map<FamilyIndex, Encoder>;
using Batches = std::map<FamilyIndex, SignatureBatch>;
using SignaturesByFamily = std::map<FamilyIndex, std::vector<Bytes>>;

Batches BatchesOf(const Encoders& encoders, FamilySet families, std::size_t size) {
  Batches batches;
  for (const FamilyIndex family : MembersOf(families)) {
    batches.try_emplace(family, encoders.at(family), size);
  }
  return batches;
}

// The families share the picture's decoding and its intermediate images.
void AddToBatches(const Collection& collection, PictureId picture, FamilySet families,
                  std::size_t position, Batches& batches) {
  Description description = LoadDescription(collection, picture, families);
  for (auto& [family, batch] : batches) batch.Add(position, *description.Features(family));
}

SignaturesByFamily FinishBatches(const Batches& batches) {
  SignaturesByFamily signatures;
  for (const auto& [family, batch] : batches) signatures[family] = batch.Finish();
  return signatures;
}

// A picture's signatures are written together, so that they lie together in the file.
void WriteSignatures(SignatureWriter& writer, const Segments& segments,
                     std::span<const FingerprintedPicture> pictures,
                     const SignaturesByFamily& signatures) {
  for (std::size_t i = 0; i < pictures.size(); ++i) {
    for (const auto& [family, all] : signatures) {
      writer.Write(pictures[i].id, segments.at(family), WithChecksum(all[i]));
    }
  }
}

// Pictures that lack the same families, and are encoded together.
struct EncodingTask {
  FamilySet families;
  std::vector<FingerprintedPicture> pictures;
};

// In order of fingerprint, so that no rounding depends on the order of the files.
std::vector<EncodingTask> PlanEncoding(const Collection& collection, const Segments& segments,
                                       const Segments& published) {
  constexpr std::size_t kEncodedTogether = 32;
  std::map<std::pair<std::int64_t, PictureId>, FamilySet> missing;
  for (const auto& [family, segment] : segments) {
    if (!segment.IsCurrent()) continue;
    const bool is_published = published.contains(family) && published.at(family).id == segment.id;
    for (const FingerprintedPicture& picture :
         PicturesToEncode(collection, segment, is_published ? IndexRevision(collection) : -1)) {
      missing[{picture.fingerprint, picture.id}].set(family);
    }
  }
  std::vector<EncodingTask> tasks;
  std::map<std::uint64_t, std::size_t> open_tasks;
  for (const auto& [picture, families] : missing) {
    const auto [open, is_new] = open_tasks.try_emplace(families.to_ullong(), tasks.size());
    if (is_new) tasks.push_back({families});
    std::vector<FingerprintedPicture>& pictures = tasks[open->second].pictures;
    pictures.push_back({picture.second, picture.first});
    if (pictures.size() == kEncodedTogether) open_tasks.erase(open);
  }
  return tasks;
}

}  // namespace

FeatureSample SampleFeatures(const Collection& collection, FamilyIndex family,
                             std::span<const FingerprintedPicture> pictures) {
  return {pictures.size(), [&collection, family, pictures](std::size_t i) {
            return *LoadDescription(collection, pictures[i].id, FamilySet().set(family))
                        .Features(family);
          }};
}

void TrainSegments(Collection& collection, Segments& segments,
                   std::span<const FingerprintedPicture> pictures, const Job& job) {
  job.Report(Stage::kTraining, 0, pictures.size());
  FamilySet families;
  Encoders encoders;
  for (const auto& [family, segment] : segments) {
    families.set(family);
    encoders[family].local = LocalEncoder::Train(Extractors()[family].signature,
                                                 SampleFeatures(collection, family, pictures), job);
  }

  Batches batches = BatchesOf(encoders, families, pictures.size());
  AddToBatches(collection, pictures.front().id, families, 0, batches);
  std::atomic<std::size_t> done = 1;
  ParallelFor(pictures.size() - 1, [&](std::size_t i) {
    AddToBatches(collection, pictures[i + 1].id, families, i + 1, batches);
    job.Report(Stage::kTraining, ++done, pictures.size());
  });

  std::vector<FamilyIndex> widest_first = MembersOf(families);
  std::ranges::sort(widest_first, std::greater(),
                    [&](FamilyIndex family) { return batches.at(family).GlobalVectors().cols(); });
  ParallelFor(widest_first.size(), [&](std::size_t i) {
    job.ThrowIfCancelled();
    const FamilyIndex family = widest_first[i];
    encoders.at(family).Fit(batches.at(family).GlobalVectors(), Extractors()[family].signature);
  });
  const SignaturesByFamily signatures = FinishBatches(batches);

  WriteTransaction transaction(collection);
  for (auto& [family, segment] : segments) {
    segment.id = AddSegment(collection, segment, encoders.at(family));
  }
  SignatureWriter writer(collection);
  WriteSignatures(writer, segments, pictures, signatures);
  transaction.Commit();
}

void EncodeMissing(Collection& collection, const Segments& segments, const Segments& published,
                   const Job& job) {
  constexpr std::size_t kTasksInCommit = 32;
  const std::vector<EncodingTask> tasks = PlanEncoding(collection, segments, published);
  std::size_t total = 0;
  Encoders encoders;
  for (const EncodingTask& task : tasks) {
    total += task.pictures.size();
    for (const FamilyIndex family : MembersOf(task.families)) {
      if (!encoders.contains(family))
        encoders[family] = LoadEncoder(collection, segments.at(family));
    }
  }
  std::atomic<std::size_t> started = 0;
  for (std::size_t first = 0; first < tasks.size(); first += kTasksInCommit) {
    std::vector<SignaturesByFamily> signatures(std::min(kTasksInCommit, tasks.size() - first));
    ParallelFor(signatures.size(), [&](std::size_t t) {
      const auto& [families, pictures] = tasks[first + t];
      job.Report(Stage::kEncoding, started.fetch_add(pictures.size()), total);
      Batches batches = BatchesOf(encoders, families, pictures.size());
      for (std::size_t i = 0; i < pictures.size(); ++i) {
        AddToBatches(collection, pictures[i].id, families, i, batches);
      }
      signatures[t] = FinishBatches(batches);
    });
    WriteTransaction transaction(collection);
    SignatureWriter writer(collection);
    for (std::size_t t = 0; t < signatures.size(); ++t) {
      WriteSignatures(writer, segments, tasks[first + t].pictures, signatures[t]);
    }
    transaction.Commit();
  }
}

}  // namespace akin
