#include "core/features/patch_vocabulary.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <string>

#include "core/base/parallel.h"
#include "core/features/canvas.h"
#include "core/features/fisher_vector.h"
#include "core/features/patches.h"
#include "core/image/thumbnail.h"

namespace akin {
namespace {

constexpr int kComponents = 64;
constexpr std::size_t kMostPictures = 500;
constexpr std::size_t kMostPatches = 40'000;
constexpr std::size_t kMostPatchesOfOne = 1000;
constexpr std::size_t kPatchesInCache = 128;

std::vector<FamilyIndex> PatchFamilies() {
  std::vector<FamilyIndex> families;
  for (FamilyIndex i = 0; i < Families().size(); ++i) {
    if (Families()[i].source == Source::kPatches) families.push_back(i);
  }
  return families;
}

std::string Name(FamilyIndex family, const char* part) {
  return std::string(Families()[family].key) + ".vocabulary." + part;
}

// Steps of the golden ratio spread evenly, whatever the length of a row of patches.
void SamplePatches(const Patches& patches, Eigen::Index first, Eigen::Index count, Matrix& sample) {
  for (Eigen::Index row = first; row < first + count; ++row) {
    const double place = std::fmod(row * std::numbers::phi, 1.0) * patches.places.size();
    patches.describe(patches.places[static_cast<std::size_t>(place)], &sample(row, 0));
  }
}

}  // namespace

PatchVocabulary PatchVocabulary::Train(std::span<const Bytes> thumbnails, const Job& job) {
  const std::size_t pictures = std::min(thumbnails.size(), kMostPictures);
  const std::size_t each =
      std::min(kMostPatchesOfOne, kMostPatches / std::max<std::size_t>(pictures, 1));
  Canvas blank(cv::Mat3b(1, 1, cv::Vec3b()));
  PatchVocabulary vocabulary;
  for (const FamilyIndex family : PatchFamilies()) {
    const Patches sizes = Families()[family].patches(blank);
    Matrix sample(pictures * each, sizes.size);
    ParallelFor(pictures, [&](std::size_t i) {
      job.ThrowIfCancelled();
      Canvas canvas(DecodeThumbnail(thumbnails[i * thumbnails.size() / pictures]));
      SamplePatches(Families()[family].patches(canvas), i * each, each, sample);
    });
    Words& words = vocabulary.words_[family];
    words.pca = FitPca(sample, {.size = sizes.reduced_size});
    words.mixture = FitMixture(words.pca.Project(sample), kComponents, {}, job);
  }
  return vocabulary;
}

void PatchVocabulary::Save(NamedMatrices& matrices) const {
  for (const auto& [family, words] : words_) {
    words.pca.Save(Name(family, "pca"), matrices);
    words.mixture.Save(Name(family, "mixture"), matrices);
  }
}

PatchVocabulary PatchVocabulary::Load(const NamedMatrices& matrices) {
  PatchVocabulary vocabulary;
  for (const FamilyIndex family : PatchFamilies()) {
    vocabulary.words_[family] = {Pca::Load(Name(family, "pca"), matrices),
                                 GaussianMixture::Load(Name(family, "mixture"), matrices)};
  }
  return vocabulary;
}

std::map<FamilyIndex, std::vector<float>> PatchVocabulary::Encode(const cv::Mat3b& pixels) const {
  Canvas canvas(pixels);
  std::map<FamilyIndex, std::vector<float>> values;
  for (const auto& [family, words] : words_) {
    const Patches patches = Families()[family].patches(canvas);
    FisherVector fisher(words.mixture);
    Matrix descriptors(kPatchesInCache, patches.size);
    std::array<float, kPatchesInCache> weights{};
    for (std::size_t first = 0; first < patches.places.size(); first += kPatchesInCache) {
      const std::size_t count = std::min(kPatchesInCache, patches.places.size() - first);
      for (std::size_t i = 0; i < count; ++i) {
        weights[i] = patches.describe(patches.places[first + i], &descriptors(i, 0));
      }
      fisher.Add(words.pca.Project(descriptors.topRows(count)), weights);
    }
    values[family] = fisher.Finish();
  }
  return values;
}

}  // namespace akin
