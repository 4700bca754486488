#include "core/features/patch_vocabulary.h"

#include <cmath>

namespace akin {

PatchVocabulary PatchVocabulary::Train(const MatrixView& sample, const Job& job) {
  PatchVocabulary vocabulary;
  vocabulary.pca_ = FitPca(sample, {.size = 24});
  vocabulary.mixture_ = FitMixture(vocabulary.pca_.Project(sample), 32, {}, job);
  return vocabulary;
}

void PatchVocabulary::Save(NamedMatrices& matrices) const {
  pca_.Save("patches.pca", matrices);
  mixture_.Save("patches.mixture", matrices);
}

PatchVocabulary PatchVocabulary::Load(const NamedMatrices& matrices) {
  PatchVocabulary vocabulary;
  vocabulary.pca_ = Pca::Load("patches.pca", matrices);
  vocabulary.mixture_ = GaussianMixture::Load("patches.mixture", matrices);
  return vocabulary;
}

std::vector<float> PatchVocabulary::Encode(const cv::Mat3b& pixels) const {
  const Matrix points = pca_.Project(DescribePatches(pixels));
  const Matrix shares = mixture_.Posteriors(points);
  const RowVector counts = shares.colwise().sum();
  const Matrix sums = TransposedTimes(shares, points);
  const Matrix squares = TransposedTimes(shares, points.cwiseAbs2());
  std::vector<float> values;
  for (Eigen::Index k = 0; k < sums.rows(); ++k) {
    const float scale = 1 / std::sqrt(mixture_.Weights()[k]);
    for (Eigen::Index i = 0; i < sums.cols(); ++i) {
      const float mean = mixture_.Means()(k, i);
      const float variance = mixture_.Variances()(k, i);
      const float scatter = squares(k, i) - 2 * mean * sums(k, i) + mean * mean * counts[k];
      values.push_back(scale * (sums(k, i) - mean * counts[k]) / std::sqrt(variance));
      values.push_back(scale * (scatter / variance - counts[k]) / std::sqrt(2.0F));
    }
  }
  for (float& value : values) value = std::copysign(std::sqrt(std::abs(value)), value);
  Eigen::Map<Vector>(values.data(), std::ssize(values)).normalize();
  return values;
}

}  // namespace akin
