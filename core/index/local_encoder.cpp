#include "core/index/local_encoder.h"

#include <numbers>

#include "core/base/parallel.h"
#include "core/ml/codebook/codebook_size.h"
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

std::vector<int> LikeliestCodewords(const GaussianMixture& mixture, const Matrix& rows) {
  std::vector<int> codewords(rows.rows());
  ParallelBlocks(rows.rows(), 256, [&](Index begin, Index count) {
    const Matrix densities = mixture.LogDensities(rows.middleRows(begin, count));
    for (Index i = 0; i < count; ++i) densities.row(i).maxCoeff(&codewords[begin + i]);
  });
  return codewords;
}

// Li's codebook over a model's places. The mixture sees the main directions of their vectors.
class ProjectionEncoder final : public LocalEncoder {
 public:
  explicit ProjectionEncoder(const NamedMatrices& matrices)
      : projection_(Pca::Load("projection", matrices)),
        mixture_(GaussianMixture::Load("mixture", matrices)),
        places_(PlaceSpace::Load(matrices)) {}

  ProjectionEncoder(const LocalSample& sample, Index size, const Job& job)
      : projection_(FitPca(sample.rows, {.size = size + size % 2, .whitening = kWhitening})) {
    const Matrix rows = projection_.Project(sample.rows);
    const Matrix main = MainDirections(rows);
    mixture_ = FitMixtureByInformation(main, job);
    places_ = {rows, sample.sizes, LikeliestCodewords(mixture_, main), mixture_.Size()};
  }

  RowVector Encode(const FeatureSet& features, Bytes& /*bytes*/) const override {
    return features.global;
  }
  void AppendUnstored(const FeatureSet& features, Bytes& bytes) const override {
    const Matrix rows = projection_.Project(features.local);
    places_.Append(bytes, rows, features.places,
                   LikeliestCodewords(mixture_, MainDirections(rows)));
  }
  SignatureShape Shape() const override { return {.local_values = places_.RowBytes()}; }
  const PlaceSpace* Places() const override { return &places_; }
  const Pca* Projection() const override { return &projection_; }
  void Save(NamedMatrices& matrices) const override {
    projection_.Save("projection", matrices);
    mixture_.Save("mixture", matrices);
    places_.Save(matrices);
  }

 private:
  static Matrix MainDirections(Matrix rows) {
    constexpr Index kDirections = 48;
    NormaliseRows(rows);
    return rows.leftCols(std::min(kDirections, rows.cols()));
  }

  Pca projection_;
  GaussianMixture mixture_;
  PlaceSpace places_;
};

// One that came from format 1 has no places until it is trained again.
class CodebookEncoder final : public LocalEncoder {
 public:
  explicit CodebookEncoder(const NamedMatrices& matrices)
      : codebook_(FuzzyCodebook::Load("codebook", matrices)), places_(PlaceSpace::Load(matrices)) {}

  CodebookEncoder(const LocalSample& sample, const CodebookOptions& options, const Job& job)
      : codebook_(FuzzyCodebook::Train(sample.rows, options, job)),
        places_(codebook_.projection.Project(sample.rows), sample.sizes, Codewords(sample.rows),
                codebook_.Size()) {}

  RowVector Encode(const FeatureSet& features, Bytes& bytes) const override {
    RowVector memberships = codebook_.Memberships(features.local, WeightsOf(features.places));
    const MembershipRows stored = QuantiseMemberships(memberships);
    bytes.insert(bytes.end(), stored.data(), stored.data() + stored.size());
    if (Places() != nullptr) {
      places_.Append(bytes, codebook_.projection.Project(features.local), features.places,
                     Codewords(features.local));
    }
    return memberships;
  }
  SignatureShape Shape() const override {
    return {.codewords = codebook_.Size(), .local_values = places_.RowBytes()};
  }
  const FuzzyCodebook* Codebook() const override { return &codebook_; }
  const PlaceSpace* Places() const override { return places_.Size() > 0 ? &places_ : nullptr; }
  const Pca* Projection() const override { return &codebook_.projection; }
  void Save(NamedMatrices& matrices) const override {
    codebook_.Save("codebook", matrices);
    places_.Save(matrices);
  }

 private:
  std::vector<int> Codewords(const Matrix& local) const {
    return LikeliestCodewords(codebook_.mixture, MixtureRows(codebook_.projection, local));
  }

  FuzzyCodebook codebook_;
  PlaceSpace places_;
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
    std::vector<Matrix> parts(std::min<std::size_t>(sample.size, 500));
    const std::size_t vectors = std::clamp<std::size_t>(200 * parts.size(), 12'000, 40'000);
    const std::size_t each = std::min<std::size_t>(vectors / parts.size(), 1000);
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

LocalSample SampleLocalVectors(const FeatureSample& sample, const Job& job) {
  constexpr Index kEnoughRows = 60'000;
  constexpr Index kEnoughValues = 20'000'000;
  std::vector<Matrix> parts;
  std::vector<Index> sizes;
  for (Index rows = 0; parts.size() < sample.size; rows += sizes.back()) {
    if (rows >= kEnoughRows || (rows > 0 && rows * parts.back().cols() >= kEnoughValues)) break;
    job.ThrowIfCancelled();
    parts.push_back(sample.load(parts.size()).local);
    sizes.push_back(parts.back().rows());
  }
  return {Stacked(parts), std::move(sizes)};
}

std::unique_ptr<LocalEncoder> LocalEncoder::Train(const SignatureOptions& options,
                                                  const FeatureSample& sample, const Job& job) {
  switch (options.local) {
    case LocalEncoding::kProjection:
      return std::make_unique<ProjectionEncoder>(SampleLocalVectors(sample, job),
                                                 options.local_size, job);
    case LocalEncoding::kFuzzyCodebook:
      return std::make_unique<CodebookEncoder>(SampleLocalVectors(sample, job),
                                               CodebookOptions{options.blocks, options.local_size},
                                               job);
    case LocalEncoding::kFisherVector:
      return FisherEncoder::Fit(options.local_size, sample, job);
    case LocalEncoding::kNone:
      break;
  }
  return std::make_unique<GlobalOnly>();
}

std::unique_ptr<LocalEncoder> LocalEncoder::Load(const NamedMatrices& matrices) {
  if (matrices.contains("projection.mean")) {
    return std::make_unique<ProjectionEncoder>(matrices);
  }
  if (matrices.contains("codebook.projection.mean")) {
    return std::make_unique<CodebookEncoder>(matrices);
  }
  if (matrices.contains("vocabulary.pca.mean")) {
    return std::make_unique<FisherEncoder>(Pca::Load("vocabulary.pca", matrices),
                                           GaussianMixture::Load("vocabulary.mixture", matrices));
  }
  return std::make_unique<GlobalOnly>();
}

}  // namespace akin
