#include "core/image/copies/edit_check.h"

#include <opencv2/imgproc.hpp>

#include "core/image/copies/overlap.h"
#include "core/image/thumbnail.h"

namespace akin {
namespace {

bool ShareAPart(const cv::Mat3b& first, const cv::Mat3b& second) {
  constexpr std::size_t kLeastSharedPatches = 12;
  constexpr double kLeastShareOfPatches = 0.3;
  const auto alignment = Align(ComputeCopySignature(first), ComputeCopySignature(second));
  const auto overlap = alignment ? Superimpose(first, second, alignment->map) : std::nullopt;
  return overlap && overlap->anchors.size() >= kLeastSharedPatches &&
         overlap->AnchoredShare() >= kLeastShareOfPatches;
}

// Without the broad shading that all landscapes share, and evened out, so that no one edge decides.
cv::Mat1f DetailOf(const cv::Mat3b& picture) {
  cv::Mat grey;
  cv::cvtColor(picture, grey, cv::COLOR_RGB2GRAY);
  grey.convertTo(grey, CV_32F);
  cv::resize(grey, grey, {48, 48}, 0, 0, cv::INTER_AREA);
  cv::Mat1f broad;
  cv::GaussianBlur(grey, broad, {}, 1.5);
  cv::Mat1f detail = cv::Mat(grey - broad);
  cv::GaussianBlur(cv::abs(detail), broad, {}, 1.5);
  detail /= broad + 2;
  return detail(cv::Rect(4, 4, 40, 40)).clone();  // Many pictures share a border.
}

// The highest correlation of their detail, frame to frame, however one is turned, mirrored or
// inverted.
double FrameCorrelation(const cv::Mat3b& first, const cv::Mat3b& second) {
  const cv::Mat1f a = DetailOf(first);
  cv::Mat1f b = DetailOf(second);
  double best = 0;
  for (int pose = 0; pose < 8; ++pose) {
    best = std::max(best, std::abs(a.dot(b)) / (cv::norm(a) * cv::norm(b) + 1e-3));
    pose % 2 == 0 ? cv::flip(b, b, 1) : cv::transpose(b, b);
  }
  return best;
}

}  // namespace

bool IsEditOf(const Bytes& edited, const Bytes& original) {
  constexpr double kLeastCorrelation = 0.5;
  try {
    const cv::Mat3b first = DecodeThumbnail(original);
    const cv::Mat3b second = DecodeThumbnail(edited);
    return FrameCorrelation(first, second) >= kLeastCorrelation || ShareAPart(first, second);
  } catch (const Error&) {
    return false;  // A thumbnail is damaged.
  }
}

}  // namespace akin
