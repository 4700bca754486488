#include "core/image/copies/edit_check.h"

#include <opencv2/imgproc.hpp>

#include "core/image/copies/comparison.h"
#include "core/image/copies/overlap.h"
#include "core/image/thumbnail.h"

namespace akin {
namespace {

std::optional<Overlap> SharedPart(const cv::Mat3b& first, const cv::Mat3b& second) {
  constexpr std::size_t kLeastSharedPatches = 12;
  constexpr double kLeastShareOfPatches = 0.3;
  const auto alignment = Align(ComputeCopySignature(first), ComputeCopySignature(second));
  const auto overlap = alignment ? Superimpose(first, second, alignment->map) : std::nullopt;
  const bool shared = overlap && overlap->anchors.size() >= kLeastSharedPatches &&
                      overlap->AnchoredShare() >= kLeastShareOfPatches;
  return shared ? overlap : std::nullopt;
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

// Whether the second picture, in this pose, is the first with at most things added or hidden.
bool IsEditedFrame(const cv::Mat3b& first, const cv::Mat3b& second) {
  constexpr double kLeastCorrelation = 0.5;
  const cv::Mat1f a = DetailOf(first);
  const cv::Mat1f b = DetailOf(second);
  const double correlation = a.dot(b) / (cv::norm(a) * cv::norm(b) + 1e-3);
  if (std::abs(correlation) < kLeastCorrelation) return false;
  const cv::Mat3b positive = correlation < 0 ? cv::Mat3b(~second) : second;
  const auto overlap = Superimpose(first, positive, Resizing(first.size(), second.size()));
  return !overlap || !HasOtherWriting(*overlap);
}

}  // namespace

bool IsEditOf(const Bytes& edited, const Bytes& original) {
  try {
    const cv::Mat3b first = DecodeThumbnail(original);
    cv::Mat3b second = DecodeThumbnail(edited);
    const std::optional<Overlap> part = SharedPart(first, second);
    if (part && !HasOtherWriting(*part)) return true;
    for (int pose = 0; pose < 8; ++pose) {
      if (IsEditedFrame(first, second)) return true;
      pose % 2 == 0 ? cv::flip(second, second, 1) : cv::transpose(second, second);
    }
    return false;
  } catch (const Error&) {
    return false;  // A thumbnail is damaged.
  }
}

}  // namespace akin
