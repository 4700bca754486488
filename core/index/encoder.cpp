#include "core/index/encoder.h"

#include <fmt/core.h>

#include <algorithm>
#include <atomic>

#include "core/base/parallel.h"
#include "core/image/thumbnail.h"
#include "core/ml/feedback/published_method.h"
#include "core/models/embedding.h"
#include "core/models/learned_values.h"

namespace akin {
namespace {

using Eigen::Index;

// Raise it when training or encoding changes.
constexpr int kEncoderVersion = 2;
constexpr float kFourthRoot = 0.25F;
// Both halves of a region's row then have about the same spread, and fit in a byte.
constexpr float kRegionScale = 40;
constexpr float kLearnedRegionScale = 80;
constexpr auto kLearnedRegionsName = "learned.regions";

std::vector<FamilyIndex> SearchedFamilies(FamilySet learned) {
  std::vector<FamilyIndex> families;
  for (FamilyIndex f = 0; f < Families().size(); ++f) {
    if (Families()[f].signature_size > 0 &&
        (learned[f] || Families()[f].source != Source::kLearned)) {
      families.push_back(f);
    }
  }
  return families;
}

std::string ReductionName(FamilyIndex family) {
  return fmt::format("{}.reduction", Families()[family].key);
}

Eigen::Map<const Matrix> LearnedRegionRows(const Description& picture) {
  const std::span<const float> values = LearnedRegions(picture.values[LearnedFamily()]);
  return {values.data(), static_cast<Index>(values.size() / kLearnedRegionSize),
          kLearnedRegionSize};
}

Pca FitLearnedRegions(std::span<const Description> sample) {
  std::vector<float> values;
  for (const Description& picture : sample) {
    const auto rows = LearnedRegionRows(picture);
    values.insert(values.end(), rows.data(), rows.data() + rows.size());
  }
  return FitPca(Matrix::Map(values.data(), values.size() / kLearnedRegionSize, kLearnedRegionSize),
                {.size = kRegionVectorSize, .whitening = kFourthRoot});
}

}  // namespace

std::string SignatureRecipe(FamilySet learned) {
  std::string recipe = fmt::format("encoder {} segmentation {}", kEncoderVersion, kRegionsVersion);
  for (const FamilyIndex f : SearchedFamilies(learned)) {
    const Family& family = Families()[f];
    recipe += fmt::format(" {}:{} {}x{}", f, family.key, family.version, family.signature_size);
  }
  return recipe;
}

Encoder Encoder::Train(std::span<const Description> sample, FamilySet learned,
                       std::vector<Bytes>& signatures, const Job& job) {
  job.Report(Stage::kTraining, 0, sample.size());
  Encoder encoder;
  encoder.codebook_ = FuzzyCodebook::Train(SampleRegionFeatures(sample), job);
  std::vector<Bytes> thumbnails;
  for (const Description& picture : sample) thumbnails.push_back(picture.thumbnail);
  encoder.vocabulary_ = PatchVocabulary::Train(thumbnails, job);
  encoder.learned_ = learned;
  if (learned[LearnedFamily()]) encoder.learned_regions_ = FitLearnedRegions(sample);

  FamilyValues values;
  for (const auto& [family, row] : encoder.ValuesOf(sample.front())) {
    values[family].setZero(std::ssize(sample), std::ssize(row));
    encoder.reductions_[family] = {};
  }
  std::atomic<std::size_t> done = 0;
  ParallelFor(sample.size(), [&](std::size_t i) {
    for (const auto& [family, row] : encoder.ValuesOf(sample[i])) {
      if (!row.empty()) values.at(family).row(i) = AsRow(row);
    }
    job.Report(Stage::kTraining, ++done, sample.size());
  });
  std::vector<FamilyIndex> families = SearchedFamilies(learned);
  std::ranges::reverse(families);  // The slowest first.
  ParallelFor(families.size(), [&](std::size_t i) {
    job.ThrowIfCancelled();
    const FamilyIndex f = families[i];
    encoder.reductions_.at(f) =
        FitPca(values.at(f), {.size = Families()[f].signature_size, .whitening = kFourthRoot});
  });
  signatures.resize(sample.size());
  ParallelBlocks(sample.size(), 64, [&](std::size_t begin, std::size_t count) {
    std::ranges::move(encoder.Reduce(sample.subspan(begin, count), values, begin),
                      signatures.begin() + begin);
  });
  return encoder;
}

NamedMatrices Encoder::Save() const {
  NamedMatrices matrices;
  codebook_.Save("codebook", matrices);
  vocabulary_.Save(matrices);
  for (const auto& [family, pca] : reductions_) pca.Save(ReductionName(family), matrices);
  if (learned_[LearnedFamily()]) learned_regions_.Save(kLearnedRegionsName, matrices);
  return matrices;
}

Encoder Encoder::Load(const NamedMatrices& matrices) {
  Encoder encoder;
  encoder.codebook_ = FuzzyCodebook::Load("codebook", matrices);
  encoder.vocabulary_ = PatchVocabulary::Load(matrices);
  for (const FamilyIndex family : LearnedFamilies()) {
    encoder.learned_[family] = matrices.contains(ReductionName(family) + ".mean");
  }
  if (encoder.learned_[LearnedFamily()]) {
    encoder.learned_regions_ = Pca::Load(kLearnedRegionsName, matrices);
  }
  for (const FamilyIndex family : SearchedFamilies(encoder.learned_)) {
    encoder.reductions_[family] = Pca::Load(ReductionName(family), matrices);
  }
  return encoder;
}

Blocks Encoder::Layout() const {
  Blocks blocks;
  Index offset = 0;
  for (const auto& [family, pca] : reductions_) {
    blocks.push_back({family, offset, pca.Size(), 1 / static_cast<float>(reductions_.size())});
    offset += pca.Size();
  }
  return blocks;
}

SignatureShape Encoder::Shape() const {
  const FamilyBlock last = Layout().back();
  return {last.offset + last.size, codebook_.Size(),
          kRegionVectorSize * (learned_[LearnedFamily()] ? 2 : 1)};
}

std::vector<Bytes> Encoder::Encode(std::span<const Description> pictures) const {
  FamilyValues values;
  for (const auto& [family, pca] : reductions_) {
    values[family] = pca.mean.replicate(std::ssize(pictures), 1);
  }
  for (Index i = 0; i < std::ssize(pictures); ++i) {
    for (const auto& [family, row] : ValuesOf(pictures[i])) {
      if (!row.empty()) values[family].row(i) = AsRow(row);
    }
  }
  return Reduce(pictures, values, 0);
}

// The reduction stretches each of its directions, so the words are shrunk along it by as much.
RowVector Encoder::EncodeWords(std::span<const float> embedding) const {
  const Matrix& basis = reductions_.at(WordsFamily()).basis;
  const RowVector stretches = basis.rowwise().squaredNorm().cwiseMax(1e-12F);
  const Blocks blocks = Layout();
  RowVector values = RowVector::Zero(Shape().values);
  std::ranges::find(blocks, WordsFamily(), &FamilyBlock::family)->Of(values) =
      DotProducts(AsRow(embedding), basis).cwiseQuotient(stretches).normalized();
  return values;
}

std::map<FamilyIndex, std::vector<float>> Encoder::ValuesOf(const Description& picture) const {
  auto values = vocabulary_.Encode(DecodeThumbnail(picture.thumbnail));
  for (const FamilyIndex family : SearchedFamilies(learned_)) {
    const Source source = Families()[family].source;
    if (source == Source::kPixels) {
      values[family] = picture.values[family];
    } else if (source == Source::kCodebook) {
      const RowVector memberships = codebook_.Memberships(picture.regions);
      values[family].assign(memberships.begin(), memberships.end());
    } else if (source == Source::kLearned) {
      const std::span<const float> whole = LearnedWhole(family, picture.values[family]);
      values[family].assign(whole.begin(), whole.end());
    }
  }
  return values;
}

std::vector<Bytes> Encoder::Reduce(std::span<const Description> pictures,
                                   const FamilyValues& values, Index first_row) const {
  const Index count = std::ssize(pictures);
  Matrix reduced(count, Shape().values);
  MembershipRows memberships;
  for (const FamilyBlock& block : Layout()) {
    const auto rows = values.at(block.family).middleRows(first_row, count);
    block.Of(reduced) = reductions_.at(block.family).Project(rows);
    NormaliseRows(block.Of(reduced));
    if (Families()[block.family].source == Source::kCodebook) {
      memberships = QuantiseMemberships(rows);
    }
  }
  std::vector<Bytes> signatures;
  signatures.reserve(count);
  for (Index i = 0; i < count; ++i) {
    signatures.push_back(PackSignature(kSignatureScale * reduced.row(i), memberships.row(i),
                                       RegionVectors(pictures[i])));
  }
  return signatures;
}

Matrix Encoder::RegionVectors(const Description& picture) const {
  Matrix vectors = Matrix::Zero(std::ssize(picture.regions), Shape().region_values);
  vectors.leftCols(kRegionVectorSize) =
      kRegionScale * codebook_.projection.Project(RegionFeatures(picture.regions));
  if (const auto rows = LearnedRegionRows(picture);
      learned_[LearnedFamily()] && rows.rows() == vectors.rows()) {
    Matrix learned = learned_regions_.Project(rows);
    NormaliseRows(learned);
    vectors.rightCols(kRegionVectorSize) = kLearnedRegionScale * learned;
  }
  return vectors;
}

}  // namespace akin
