#pragma once

#include <map>
#include <span>
#include <string>
#include <vector>

#include "core/base/job.h"
#include "core/features/description.h"
#include "core/features/patch_vocabulary.h"
#include "core/index/signature.h"
#include "core/ml/codebook/fuzzy_codebook.h"

namespace akin {

// Names the versions of all that goes into a signature. Models of another recipe are unusable.
std::string SignatureRecipe(FamilySet learned);

// The models that are trained on a collection, and that turn descriptions into signatures. Each
// family is centred, reduced by PCA, divided by the fourth root of the eigenvalues and brought to
// unit length.
class Encoder {
 public:
  // The sample is in random order, and has the values of the `learned` families. Its signatures,
  // which come almost free, go to `signatures`.
  static Encoder Train(std::span<const Description> sample, FamilySet learned,
                       std::vector<Bytes>& signatures, const Job& job);

  NamedMatrices Save() const;
  static Encoder Load(const NamedMatrices& matrices);

  // With equal weights.
  Blocks Layout() const;
  SignatureShape Shape() const;
  FamilySet Learned() const { return learned_; }
  const FuzzyCodebook& Codebook() const { return codebook_; }

  // On the calling thread. Missing learned values give zeros.
  std::vector<Bytes> Encode(std::span<const Description> pictures) const;

  // The signature values whose dot product with a picture's ranks as that with its `words` values.
  RowVector EncodeWords(std::span<const float> embedding) const;

 private:
  using FamilyValues = std::map<FamilyIndex, Matrix>;

  std::map<FamilyIndex, std::vector<float>> ValuesOf(const Description& picture) const;
  std::vector<Bytes> Reduce(std::span<const Description> pictures, const FamilyValues& values,
                            Eigen::Index first_row) const;
  Matrix RegionVectors(const Description& picture) const;

  FuzzyCodebook codebook_;
  PatchVocabulary vocabulary_;
  std::map<FamilyIndex, Pca> reductions_;
  FamilySet learned_;
  Pca learned_regions_;
};

}  // namespace akin
