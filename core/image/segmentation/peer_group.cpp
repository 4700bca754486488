#include "core/image/segmentation/peer_group.h"

#include "core/base/vectorise.h"
#include "core/image/segmentation/working_size.h"

namespace akin {
namespace {

constexpr int kRadius = 2;
constexpr int kSide = 2 * kRadius + 1;
constexpr float kPeerDistance = 14;

AKIN_VECTORISED void SmoothRow(const Luv& padded, int y, SmoothedPicture& smoothed) {
  const int stride = padded[0].cols;
  const int width = smoothed.weights.cols;
  const float* l = padded[0][y + kRadius] + kRadius;
  const float* u = padded[1][y + kRadius] + kRadius;
  const float* v = padded[2][y + kRadius] + kRadius;
  float* new_l = smoothed.colours[0][y];
  float* new_u = smoothed.colours[1][y];
  float* new_v = smoothed.colours[2][y];
  float* weights = smoothed.weights[y];
#pragma omp simd
  for (int x = 0; x < width; ++x) {
    float peers = 0;
    float shift_l = 0;
    float shift_u = 0;
    float shift_v = 0;
#pragma GCC unroll 25
    for (int k = 0; k < kSide * kSide; ++k) {
      const int other = x + (k / kSide - kRadius) * stride + k % kSide - kRadius;
      const float dl = l[other] - l[x];
      const float du = u[other] - u[x];
      const float dv = v[other] - v[x];
      const float is_peer = dl * dl + du * du + dv * dv < kPeerDistance * kPeerDistance ? 1 : 0;
      peers += is_peer;
      shift_l += is_peer * dl;
      shift_u += is_peer * du;
      shift_v += is_peer * dv;
    }
    new_l[x] = l[x] + shift_l / peers;
    new_u[x] = u[x] + shift_u / peers;
    new_v[x] = v[x] + shift_v / peers;
    weights[x] = peers / (kSide * kSide);
  }
}

}  // namespace

SmoothedPicture SmoothByPeerGroups(const Luv& luv) {
  const cv::Size size = luv[0].size();
  const Luv padded{Pad(luv[0], kRadius), Pad(luv[1], kRadius), Pad(luv[2], kRadius)};
  SmoothedPicture smoothed{{cv::Mat1f(size), cv::Mat1f(size), cv::Mat1f(size)}, cv::Mat1f(size)};
  for (int y = 0; y < size.height; ++y) SmoothRow(padded, y, smoothed);
  return smoothed;
}

}  // namespace akin
