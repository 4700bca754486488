#pragma once

#include <opencv2/core/mat.hpp>
#include <span>

namespace akin {

// How well one division of a picture into regions matches others (Arbelaez and others, 2011).
struct SegmentationAgreement {
  // The share of pairs of pixels that both put together or both put apart. 1 is best.
  double rand_index = 0;
  // H(A | B) + H(B | A), in bits. 0 is best.
  double variation_of_information = 0;
};

// The means over the truths, of which there is at least one; the first is then the probabilistic
// Rand index. All maps have one size, and equal values mark one region.
SegmentationAgreement MeasureAgreement(const cv::Mat1b& regions, std::span<const cv::Mat1i> truths);

}  // namespace akin
