#pragma once

#include <map>
#include <opencv2/core/mat.hpp>
#include <span>
#include <vector>

#include "core/base/types.h"
#include "core/features/families.h"
#include "core/ml/codebook/gaussian_mixture.h"
#include "core/ml/codebook/pca.h"

namespace akin {

// The kinds of small patch that a collection is made of, for each family of Source::kPatches.
class PatchVocabulary {
 public:
  // Takes a bounded sample, spread evenly over the thumbnails. Any number will do, even none.
  static PatchVocabulary Train(std::span<const Bytes> thumbnails, const Job& job = {});

  void Save(NamedMatrices& matrices) const;
  static PatchVocabulary Load(const NamedMatrices& matrices);

  // Each of those families' Fisher vectors, for a picture of any size. Thread-safe.
  std::map<FamilyIndex, std::vector<float>> Encode(const cv::Mat3b& pixels) const;

 private:
  struct Words {
    Pca pca;
    GaussianMixture mixture;
  };

  std::map<FamilyIndex, Words> words_;
};

}  // namespace akin
