#include "core/index/local_encoder.h"

#include <numbers>

#include "core/base/parallel.h"
#include "core/ml/codebook/fisher_vector.h"
#include "core/ml/feedback/published_method.h"

namespace akin {
namespace {

using Eigen::Index;

Matrix Stacked(const std::vector<Matrix>& parts) {
  Index count = 0;
  for (const Matrix& part : parts) count += part.rows();
  Matrix rows(count, parts.front().cols());
  for (Index next = 0; const Matrix& part : parts) {
    rows.middleRows(std::exchange(next, next + part.rows()), part.rows()) = part;
  }
  return rows;
}

class GlobalOnly final : public LocalEncoder {
 public:
  RowVector Encode(const FeatureSet& features, Bytes& /*bytes*/) const override {
    return features.global;
  }
  void Save(NamedMatrices& /*matrices*/) const override {}
};

class ProjectionEncoder final : public LocalEncoder {
 public:
  static constexpr float kScale = 80;  // Gives about the spread of CodebookEncoder's rows.

  explicit ProjectionEncoder(Pca projection) : projection_(std::move(projection)) {}

  RowVector Encode(const FeatureSet& features, Bytes& bytes) const override {
    Matrix rows = projection_.Project(features.local);
    NormaliseRows(rows);
    AppendRounded(bytes, kScale * rows);
    return features.global;
  }
  SignatureShape Shape() const override { return {.local_values = projection_.Size()}; }
  void Save(NamedMatrices& matrices) const override { projection_.Save("projection", matrices); }

 private:
  Pca projection_;
};

class CodebookEncoder final : public LocalEncoder {
 public:
  static constexpr float kScale = 40;  // The projected values then fit in a byte.

  explicit CodebookEncoder(FuzzyCodebook codebook) : codebook_(std::move(codebook)) {}

  RowVector Encode(const FeatureSet& features, Bytes& bytes) const override {
    RowVector memberships = codebook_.Memberships(features.local, WeightsOf(features.places));
    const MembershipRows stored = QuantiseMemberships(memberships);
    bytes.insert(bytes.end(), stored.data(), stored.data() + stored.size());
    AppendRounded(bytes, kScale * codebook_.projection.Project(features.local));
    return memberships;
  }
  SignatureShape Shape() const override {
    return {.codewords = codebook_.Size(), .local_values = codebook_.projection.Size()};
  }
  const FuzzyCodebook* Codebook() const override { return &codebook_; }
  void Save(NamedMatrices& matrices) const override { codebook_.Save("codebook", matrices); }

 private:
  FuzzyCodebook codebook_;
};

class FisherEncoder final : public LocalEncoder {
 public:
  FisherEncoder(Pca projection, GaussianMixture mixture)
      : projection_(std::move(projection)), mixture_(std::move(mixture)) {}

  // On a few vectors from each of many pictures. Steps of the golden ratio spread evenly, whatever
  // the length of a row of patches.
  static std::unique_ptr<LocalEncoder> Fit(Index size, const FeatureSample& sample,
                                           const Job& job) {
    constexpr Index kComponents = 64;
    constexpr std::size_t kMostVectors = 40'000;
    std::vector<Matrix> parts(std::min<std::size_t>(sample.size, 500));
    const std::size_t each = std::min<std::size_t>(kMostVectors / parts.size(), 1000);
    ParallelFor(parts.size(), [&](std::size_t i) {
      job.ThrowIfCancelled();
      const Matrix local = sample.load(i * sample.size / parts.size()).local;
      std::vector<Index> chosen(local.rows() > 0 ? each : 0);
      for (std::size_t k = 0; k < chosen.size(); ++k) {
        chosen[k] = std::fmod((i * each + k) * std::numbers::phi, 1.0) * local.rows();
      }
      parts[i] = local(std::span(chosen), Eigen::all);
    });
    const Matrix rows = Stacked(parts);
    const Pca projection = FitPca(rows, {.size = size});
    return std::make_unique<FisherEncoder>(
        projection, FitMixture(projection.Project(rows), kComponents, {}, job));
  }

  RowVector Encode(const FeatureSet& features, Bytes& /*bytes*/) const override {
    constexpr Index kRowsInCache = 128;
    const Vector weights = WeightsOf(features.places);
    FisherVector fisher(mixture_);
    for (Index first = 0; first < weights.size(); first += kRowsInCache) {
      const Index count = std::min(kRowsInCache, weights.size() - first);
      fisher.Add(projection_.Project(features.local.middleRows(first, count)),
                 std::span(weights.data() + first, count));
    }
    return AsRow(fisher.Finish());
  }
  void Save(NamedMatrices& matrices) const override {
    projection_.Save("vocabulary.pca", matrices);
    mixture_.Save("vocabulary.mixture", matrices);
  }

 private:
  Pca projection_;
  GaussianMixture mixture_;
};

}  // namespace

Matrix SampleLocalVectors(const FeatureSample& sample, const Job& job) {
  constexpr Index kEnough = 60'000;
  std::vector<Matrix> parts;
  for (Index count = 0; parts.size() < sample.size && count < kEnough;
       count += parts.back().rows()) {
    job.ThrowIfCancelled();
    parts.push_back(sample.load(parts.size()).local);
  }
  return Stacked(parts);
}

std::unique_ptr<LocalEncoder> LocalEncoder::Train(const SignatureOptions& options,
                                                  const FeatureSample& sample, const Job& job) {
  switch (options.local) {
    case LocalEncoding::kProjection:
      return std::make_unique<ProjectionEncoder>(FitPca(
          SampleLocalVectors(sample, job), {.size = options.local_size, .whitening = kWhitening}));
    case LocalEncoding::kFuzzyCodebook:
      return std::make_unique<CodebookEncoder>(FuzzyCodebook::Train(
          SampleLocalVectors(sample, job), {options.blocks, options.local_size}, job));
    case LocalEncoding::kFisherVector:
      return FisherEncoder::Fit(options.local_size, sample, job);
    case LocalEncoding::kNone:
      break;
  }
  return std::make_unique<GlobalOnly>();
}

std::unique_ptr<LocalEncoder> LocalEncoder::Load(const NamedMatrices& matrices) {
  if (matrices.contains("projection.mean")) {
    return std::make_unique<ProjectionEncoder>(Pca::Load("projection", matrices));
  }
  if (matrices.contains("codebook.projection.mean")) {
    return std::make_unique<CodebookEncoder>(FuzzyCodebook::Load("codebook", matrices));
  }
  if (matrices.contains("vocabulary.pca.mean")) {
    return std::make_unique<FisherEncoder>(Pca::Load("vocabulary.pca", matrices),
                                           GaussianMixture::Load("vocabulary.mixture", matrices));
  }
  return std::make_unique<GlobalOnly>();
}

}  // namespace akin
