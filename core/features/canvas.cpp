#include "core/features/canvas.h"

#include "core/image/segmentation/working_size.h"

namespace akin {

Canvas::Canvas(const cv::Mat3b& pixels) : pixels_(ToWorkingSize(pixels)) {}

const Luv& Canvas::Colours(int level) {
  std::optional<Luv>& colours = colours_.at(level);
  if (!colours) colours = level == 0 ? ToLuv(pixels_) : Halve(Colours(level - 1));
  return *colours;
}

const ColourBins& Canvas::Bins(ColourSpace space) {
  std::optional<ColourBins>& bins = bins_.at(static_cast<std::size_t>(space));
  if (!bins) bins = BinColours(pixels_, space);
  return *bins;
}

const Gradients& Canvas::Slopes() {
  if (!gradients_) gradients_ = FindGradients(Lightness());
  return *gradients_;
}

const GaborEnergies& Canvas::Gabor() {
  if (!gabor_) gabor_ = FilterWithGaborBank(Lightness());
  return *gabor_;
}

const CellPyramid& Canvas::Cells() {
  if (!cells_) cells_ = SummariseCells(Colours(), Slopes());
  return *cells_;
}

}  // namespace akin
