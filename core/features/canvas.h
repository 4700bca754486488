#pragma once

#include <array>
#include <opencv2/core/mat.hpp>
#include <optional>

#include "core/features/cells.h"
#include "core/features/colour_bins.h"
#include "core/features/gabor_bank.h"
#include "core/features/gradients.h"
#include "core/image/segmentation/luv.h"

namespace akin {

// A picture at the working size, with the intermediate images that several families share. Each is
// computed when it is first asked for. All are continuous in memory.
class Canvas {
 public:
  static constexpr int kLevels = 4;

  explicit Canvas(const cv::Mat3b& pixels);

  cv::Size Size() const { return pixels_.size(); }

  // Each level is half the size of the one before.
  const Luv& Colours(int level = 0);
  const cv::Mat1f& Lightness(int level = 0) { return Colours(level)[0]; }

  const ColourBins& Bins(ColourSpace space);
  const Gradients& Slopes();
  const GaborEnergies& Gabor();
  const CellPyramid& Cells();

 private:
  cv::Mat3b pixels_;
  std::array<std::optional<Luv>, kLevels> colours_;
  std::array<std::optional<ColourBins>, 3> bins_;
  std::optional<Gradients> gradients_;
  std::optional<GaborEnergies> gabor_;
  std::optional<CellPyramid> cells_;
};

}  // namespace akin
