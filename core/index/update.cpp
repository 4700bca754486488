#include "core/index/update.h"

#include <algorithm>
#include <iterator>

#include "core/base/parallel.h"
#include "core/index/collection_recommendation.h"
#include "core/index/generation.h"
#include "core/index/table.h"
#include "core/models/embedding.h"
#include "core/store/descriptions.h"

namespace akin {
namespace {

constexpr std::size_t kFullSample = 4000;
constexpr std::size_t kProvisionalSample = 800;
constexpr std::size_t kEncodedTogether = 32;
constexpr std::size_t kCommittedTogether = 1024;

std::vector<std::int64_t> Fingerprints(std::span<const PictureVersion> pictures) {
  std::vector<std::int64_t> fingerprints;
  for (const PictureVersion& picture : pictures) fingerprints.push_back(picture.fingerprint);
  return fingerprints;
}

// The sample is the first pictures by fingerprint, so it changes as fast as the collection does,
// whether that grows, shrinks or shifts in subject.
bool Fits(const Generation& generation, std::span<const PictureVersion> sample, FamilySet learned,
          Training training) {
  if (!generation.IsUsable() || (learned & ~generation.Learned()).any()) return false;
  // Provisional models name no sample. They serve until the full ones, once they have seen enough.
  if (generation.sample.empty())
    return training == Training::kProvisional && sample.size() >= kFullSample;
  std::vector<std::int64_t> shared;
  std::ranges::set_intersection(generation.sample, Fingerprints(sample),
                                std::back_inserter(shared));
  const double overlap = static_cast<double>(shared.size()) /
                         static_cast<double>(std::max(sample.size(), generation.sample.size()));
  // A small collection is quick to train on, and each picture counts for more.
  const bool small = generation.sample.size() < kFullSample;
  return overlap >= (small ? 0.9 : 2.0 / 3) || (!small && training == Training::kProvisional);
}

FamilySet LearnedOf(const Description& picture) {
  FamilySet learned;
  for (const FamilyIndex family : LearnedFamilies())
    learned[family] = !picture.values[family].empty();
  return learned;
}

FamilySet LearnedOfAll(const Collection& collection) {
  FamilySet learned;
  for (const FamilyIndex family : LearnedFamilies()) {
    learned[family] = PicturesLacking(collection, family).empty();
  }
  return learned;
}

Generation TrainGeneration(Collection& collection, std::span<const PictureVersion> sample,
                           FamilySet learned, Training training, const Job& job) {
  Generation generation{.recipe = SignatureRecipe(learned)};
  if (training == Training::kFull) {
    generation.sample = Fingerprints(sample);
  } else {
    sample = sample.first(std::min(sample.size(), kProvisionalSample));
  }
  std::vector<Description> descriptions(sample.size());
  ParallelFor(sample.size(), [&](std::size_t i) {
    job.Report(Stage::kTraining, 0, sample.size());
    descriptions[i] = LoadDescription(collection, sample[i].id);
  });
  std::vector<Bytes> signatures;
  const Encoder encoder = Encoder::Train(descriptions, learned, signatures, job);
  WriteTransaction transaction(collection);
  generation = AddGeneration(collection, generation, encoder);
  for (std::size_t i = 0; i < sample.size(); ++i) {
    SaveSignature(collection, generation, sample[i], learned, signatures[i]);
  }
  transaction.Commit();
  return generation;
}

void EncodeMissing(Collection& collection, const Generation& generation, const Encoder& encoder,
                   const Job& job) {
  const std::vector<PictureVersion> missing = PicturesToEncode(collection, generation);
  for (std::size_t done = 0; done < missing.size(); done += kCommittedTogether) {
    const auto batch =
        std::span(missing).subspan(done, std::min(kCommittedTogether, missing.size() - done));
    std::vector<Bytes> signatures(batch.size());
    std::vector<FamilySet> learned(batch.size());
    ParallelBlocks(batch.size(), kEncodedTogether, [&](std::size_t begin, std::size_t count) {
      job.Report(Stage::kEncoding, done + begin, missing.size());
      std::vector<Description> descriptions;
      for (std::size_t i = begin; i < begin + count; ++i) {
        descriptions.push_back(LoadDescription(collection, batch[i].id));
        learned[i] = encoder.Learned() & LearnedOf(descriptions.back());
      }
      std::ranges::move(encoder.Encode(descriptions), signatures.begin() + begin);
    });
    WriteTransaction transaction(collection);
    for (std::size_t i = 0; i < batch.size(); ++i) {
      SaveSignature(collection, generation, batch[i], learned[i], signatures[i]);
    }
    transaction.Commit();
  }
}

Recommendation Advise(const Collection& collection, const Generation& generation,
                      const Encoder& encoder, const Labels& labels, const Job& job) {
  const SignatureShape shape = encoder.Shape();
  const auto load = [&](std::span<const PictureId> pictures) {
    Matrix rows = Matrix::Zero(std::ssize(pictures), shape.values);
    for (Eigen::Index i = 0; i < rows.rows(); ++i) {
      const Bytes bytes = LoadSignature(collection, generation, pictures[i]);
      if (bytes.empty()) continue;
      rows.row(i) = SignatureView(bytes, shape).Values().cast<float>() / kSignatureScale;
    }
    std::vector<FamilyRows> families;
    for (const FamilyBlock& block : encoder.Layout()) {
      families.push_back({block.family, block.Of(rows)});
    }
    return families;
  };
  return RecommendForCollection(collection, labels, load, job);
}

Generation SearchedGeneration(const Collection& collection) {
  const auto generation = FindGeneration(collection, Completeness::kComplete);
  if (!generation || !generation->IsUsable() || FirstByFingerprint(collection, 1).empty()) {
    throw Error("The collection has no indexed pictures yet.");
  }
  return *generation;
}

}  // namespace

bool UpdateSignatures(Collection& collection, const Job& job, Training training) {
  const std::int64_t revision = CollectionRevision(collection);
  std::optional<Generation> generation = FindGeneration(collection, Completeness::kComplete);
  const std::vector<PictureVersion> sample = FirstByFingerprint(collection, kFullSample);
  if (generation && generation->stamp == revision && generation->IsUsable() &&
      !generation->sample.empty()) {
    return false;
  }
  if (sample.empty()) {
    CompleteGeneration(collection, {});  // Drops all.
    RemoveSignatureCache(collection);
    return generation.has_value();
  }
  const FamilySet learned = LearnedOfAll(collection);
  const bool retrain = !generation || !Fits(*generation, sample, learned, training);
  if (retrain) {
    generation = FindGeneration(collection, Completeness::kFilling);
    if (!generation || !Fits(*generation, sample, learned, training)) {
      generation = TrainGeneration(collection, sample, learned, training, job);
    }
  }
  const Encoder encoder = LoadEncoder(collection, *generation);
  EncodeMissing(collection, *generation, encoder, job);
  if (retrain) {
    SaveRecommendation(collection, *generation,
                       Advise(collection, *generation, encoder, ChosenLabels(collection), job));
  }
  generation->stamp = revision;
  CompleteGeneration(collection, *generation);
  const SignatureTable ready_for_searches(collection, *generation, encoder.Shape(), job);
  return true;
}

Recommendation RecommendFromLabels(const Collection& collection, const Labels& labels,
                                   const Job& job) {
  const ReadTransaction snapshot(collection);
  const Generation generation = SearchedGeneration(collection);
  return Advise(collection, generation, LoadEncoder(collection, generation), labels, job);
}

Recommendation AdoptLabels(Collection& collection, const Labels& labels, const Job& job) {
  const Generation generation = SearchedGeneration(collection);
  Recommendation advice = RecommendFromLabels(collection, labels, job);
  WriteTransaction transaction(collection);
  ChooseLabels(collection, labels);
  SaveRecommendation(collection, generation, advice);
  transaction.Commit();
  return advice;
}

}  // namespace akin
