#pragma once

#include <memory>
#include <vector>

#include "core/index/local_encoder.h"

namespace akin {

// One family's models, trained on a collection, which turn its features into signatures. The global
// vector is centred, reduced by PCA, divided by the fourth root of the eigenvalues and brought to
// unit length. Measures are only standardised, to unit length on average.
struct Encoder {
  static Encoder Load(const NamedMatrices& matrices);
  NamedMatrices Save() const;

  SignatureShape Shape() const;

  Bytes Encode(const FeatureSet& features) const;

  // Fits the reduction.
  void Fit(const Matrix& global_vectors, const SignatureOptions& options);

  std::shared_ptr<const LocalEncoder> local;
  Pca reduction;
  bool unit_length = true;
};

// Several pictures on their way through an encoder. Reducing them together is many times quicker.
class SignatureBatch {
 public:
  // The encoder's reduction may be fitted between Add and Finish.
  SignatureBatch(const Encoder& encoder, std::size_t size) : encoder_(encoder), tails_(size) {}

  // Once the first is added, threads may add at different positions at once.
  void Add(std::size_t position, const FeatureSet& features);
  const Matrix& GlobalVectors() const { return globals_; }
  std::vector<Bytes> Finish() const;

 private:
  const Encoder& encoder_;
  Matrix globals_;
  std::vector<Bytes> tails_;  // What follows the global vector in each signature.
};

}  // namespace akin
