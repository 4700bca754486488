#include "core/image/segmentation/working_size.h"

#include <algorithm>
#include <opencv2/imgproc.hpp>

namespace akin {

cv::Mat3b ToWorkingSize(const cv::Mat3b& pixels) {
  const double scale = static_cast<double>(kWorkingSide) / std::max(pixels.cols, pixels.rows);
  const auto side = [&](int length) { return 16 * std::max(2, cvRound(length * scale / 16)); };
  cv::Mat3b scaled;
  cv::resize(pixels, scaled, {side(pixels.cols), side(pixels.rows)}, 0, 0,
             scale < 1 ? cv::INTER_AREA : cv::INTER_CUBIC);
  return scaled;
}

cv::Mat Pad(const cv::Mat& image, int border) {
  cv::Mat padded;
  cv::copyMakeBorder(image, padded, border, border, border, border,
                     cv::BORDER_REFLECT | cv::BORDER_ISOLATED);
  return padded;
}

}  // namespace akin
