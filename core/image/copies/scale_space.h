#pragma once

#include <opencv2/core/mat.hpp>
#include <vector>

namespace akin {

// A peak of the scale-normalised determinant of the Hessian, in the picture's pixels.
struct Blob {
  cv::Point2f centre;
  float sigma = 0;
  float contrast = 0;  // The square root of the peak, in grey levels.
};

// A grey picture under ever wider Gaussian blurs: three to an octave, halved after each octave.
class ScaleSpace {
 public:
  static constexpr int kSmallPatch = 8;
  static constexpr int kLargePatch = 16;

  explicit ScaleSpace(const cv::Mat1b& grey);

  std::vector<Blob> FindBlobs() const;

  // Fills the square `patch`, of one of those sides, with samples around `centre`, blurred to suit
  // their spacing. `step` leads from one sample to the next in its row.
  void Sample(cv::Point2f centre, cv::Point2f step, cv::Mat1f& patch) const;

 private:
  cv::Mat1f unblurred_;
  std::vector<std::vector<cv::Mat1f>> octaves_;
};

}  // namespace akin
