#include "core/image/segmentation/luv.h"

#include <cmath>

#include "core/base/vectorise.h"

namespace akin {
namespace {

std::array<float, 256> LinearLight() {
  std::array<float, 256> table{};
  for (int i = 0; i < 256; ++i) {
    const float value = i / 255.0F;
    table[i] = value <= 0.04045F ? value / 12.92F : std::pow((value + 0.055F) / 1.055F, 2.4F);
  }
  return table;
}

// Two of Halley's steps, good to float precision on [0.008, 1]. Unlike std::cbrt, it vectorises.
inline float CubeRoot(float value) {
  float root = 0.25F + value * (1.5F - 0.75F * value);
  for (int step = 0; step < 2; ++step) {
    const float cube = root * root * root;
    root *= (cube + 2 * value) / (2 * cube + value);
  }
  return root;
}

// Turns linear red, green and blue into L, u and v, in place.
AKIN_VECTORISED void Convert(float* first, float* second, float* third, int count) {
  constexpr float kWhiteU = 0.197839F;
  constexpr float kWhiteV = 0.468342F;
#pragma omp simd
  for (int i = 0; i < count; ++i) {
    const float x = 0.412453F * first[i] + 0.357580F * second[i] + 0.180423F * third[i];
    const float y = 0.212671F * first[i] + 0.715160F * second[i] + 0.072169F * third[i];
    const float z = 0.019334F * first[i] + 0.119193F * second[i] + 0.950227F * third[i];
    const float bright = 116 * CubeRoot(y) - 16;
    const float lightness = y > 0.008856F ? bright : 903.3F * y;
    const float scale = 1 / (x + 15 * y + 3 * z + 1e-9F);
    first[i] = lightness;
    second[i] = 13 * lightness * (4 * x * scale - kWhiteU);
    third[i] = 13 * lightness * (9 * y * scale - kWhiteV);
  }
}

AKIN_VECTORISED void HalveRow(const float* upper, const float* lower, float* half, int count) {
#pragma omp simd
  for (int x = 0; x < count; ++x) {
    half[x] = 0.25F * (upper[2 * x] + upper[2 * x + 1] + lower[2 * x] + lower[2 * x + 1]);
  }
}

}  // namespace

// OpenCV's conversion spends a tenth of a second on its tables in every process.
Luv ToLuv(const cv::Mat3b& pixels) {
  static const std::array<float, 256> linear = LinearLight();
  Luv luv{cv::Mat1f(pixels.size()), cv::Mat1f(pixels.size()), cv::Mat1f(pixels.size())};
  for (int y = 0; y < pixels.rows; ++y) {
    const cv::Vec3b* row = pixels[y];
    const std::array<float*, 3> planes{luv[0][y], luv[1][y], luv[2][y]};
    for (int x = 0; x < pixels.cols; ++x) {
      for (int channel = 0; channel < 3; ++channel) planes[channel][x] = linear[row[x][channel]];
    }
  }
  Convert(luv[0][0], luv[1][0], luv[2][0], pixels.size().area());
  return luv;
}

cv::Mat1f Halve(const cv::Mat1f& plane) {
  cv::Mat1f half(plane.rows / 2, plane.cols / 2);
  for (int y = 0; y < half.rows; ++y) HalveRow(plane[2 * y], plane[2 * y + 1], half[y], half.cols);
  return half;
}

Luv Halve(const Luv& luv) { return {Halve(luv[0]), Halve(luv[1]), Halve(luv[2])}; }

}  // namespace akin
