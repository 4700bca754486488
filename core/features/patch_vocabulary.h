#pragma once

#include <opencv2/core/mat.hpp>
#include <vector>

#include "core/codebook/gaussian_mixture.h"
#include "core/codebook/pca.h"
#include "core/features/patches.h"

namespace akin {

// The kinds of small patch that a collection is made of. A picture's Fisher vector says how its own
// patches depart from them (Perronnin and others, 2010).
class PatchVocabulary {
 public:
  static constexpr int kSampleSize = 50'000;  // More patches than this train no better.

  // From the stacked rows of SamplePatches. Any number will do, even none.
  static PatchVocabulary Train(const MatrixView& sample, const Job& job = {});

  void Save(NamedMatrices& matrices) const;
  static PatchVocabulary Load(const NamedMatrices& matrices);

  // The Fisher vector of a picture of any size; of unit length.
  std::vector<float> Encode(const cv::Mat3b& pixels) const;

 private:
  Pca pca_;
  GaussianMixture mixture_;
};

}  // namespace akin
