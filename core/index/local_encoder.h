#pragma once

#include <functional>
#include <memory>

#include "core/base/job.h"
#include "core/index/place_space.h"

namespace akin {

// One family's features of some pictures in random order. `load` is thread-safe.
struct FeatureSample {
  std::size_t size = 0;
  std::function<FeatureSet(std::size_t)> load;
};

// What is learned from a family's local vectors; there is one for each LocalEncoding.
class LocalEncoder {
 public:
  static std::unique_ptr<LocalEncoder> Train(const SignatureOptions& options,
                                             const FeatureSample& sample, const Job& job);
  static std::unique_ptr<LocalEncoder> Load(const NamedMatrices& matrices);
  virtual ~LocalEncoder() = default;

  // Appends the memberships and the places' rows to `bytes`, and returns the global vector.
  virtual RowVector Encode(const FeatureSet& features, Bytes& bytes) const = 0;
  // Appends the places' rows that Encode leaves out. They are too large to be kept twice, so only
  // the cache holds them.
  virtual void AppendUnstored(const FeatureSet& /*features*/, Bytes& /*bytes*/) const {}
  virtual SignatureShape Shape() const { return {}; }  // Without the global vector's values.
  virtual const FuzzyCodebook* Codebook() const { return nullptr; }
  // Null unless signatures hold the places. Their vectors are the projection's, at unit length.
  virtual const PlaceSpace* Places() const { return nullptr; }
  virtual const Pca* Projection() const { return nullptr; }
  virtual void Save(NamedMatrices& matrices) const = 0;
};

// The local vectors of the first pictures, as many as a codebook or a projection is trained on.
struct LocalSample {
  Matrix rows;
  std::vector<Eigen::Index> sizes;  // How many of them each picture has.
};
LocalSample SampleLocalVectors(const FeatureSample& sample, const Job& job);

// The power of the eigenvalues that reductions divide by: half way to white.
inline constexpr float kWhitening = 0.25F;

}  // namespace akin
