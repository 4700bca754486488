#pragma once

#include <opencv2/core/mat.hpp>

#include "core/image/copies/overlap.h"

namespace akin {

// What still differs between two superimposed pictures once one has been given the other's tones.
struct Residual {
  cv::Mat1b error;  // In grey levels, without slow changes such as a vignette.
  cv::Mat1b first;  // The two in grey, and in the same tones.
  cv::Mat1b second;
  cv::Mat1b first_range;  // The highest less the lowest grey level around each pixel.
  cv::Mat1b second_range;
};

enum class ToneModel {
  kLevels,   // Brightness and contrast.
  kGrading,  // Also curves, and any mix of the colours.
};

// Fits the model by robust least squares, starting from the anchors. It includes sharpening.
Residual ComputeResidual(const Overlap& overlap, ToneModel model);

// Where the error is more than `floor` + `share` * the smaller range. Resampling and compression
// leave errors in proportion to edges that both pictures have.
cv::Mat1b Exceeding(const Residual& residual, double floor, double share);

// Where a picture is shaded as photos are. Paper, a screen's panels and a night sky are not, since
// they become flat when thin dark strokes or thin light ones are taken out.
cv::Mat1b ShadedPixels(const cv::Mat1b& grey);

}  // namespace akin
