#pragma once

#include <filesystem>
#include <opencv2/core/mat.hpp>
#include <vector>
#include <vips/vips8>

namespace akin::test {

// A copy of grey or RGB pixels.
vips::VImage ToVips(const cv::Mat& pixels);

// False for HEIC or AVIF on a system whose libheif has no encoder for it.
bool SaveIfAble(const vips::VImage& image, const std::filesystem::path& file);

// In grey levels.
double MeanDifference(const cv::Mat3b& a, const cv::Mat3b& b);

// A synthetic picture of 600x400 in colours that ink can print.
cv::Mat3b MutedPicture(int seed);

// The picture in other formats, orientations, colour spaces, depths and sizes.
std::vector<std::filesystem::path> WriteVariants(const cv::Mat3b& pixels,
                                                 const std::filesystem::path& folder);

}  // namespace akin::test
