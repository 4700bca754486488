#pragma once

#include <filesystem>
#include <opencv2/core/mat.hpp>
#include <string>
#include <string_view>
#include <vector>

namespace akin::test {

// Coloured shapes on a gradient. Each seed gives another picture, and the same one at any size.
cv::Mat3b SyntheticPicture(int seed, cv::Size size = {96, 64});

struct JpegOptions {
  int quality = 92;
  bool subsampled = false;  // Colour at half the resolution.
};

std::string EncodeJpeg(const cv::Mat3b& pixels, JpegOptions options = {});

// These create the file's folder if need be.
void WriteFile(const std::filesystem::path& file, std::string_view content);
void WriteJpeg(const std::filesystem::path& file, const cv::Mat3b& pixels);

// SyntheticPicture(seed) as "<seed>.jpg", for `count` seeds.
std::vector<std::filesystem::path> WritePictures(const std::filesystem::path& folder, int count,
                                                 int first_seed = 0);

std::string ReadFile(const std::filesystem::path& file);

}  // namespace akin::test
