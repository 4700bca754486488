#pragma once

#include <filesystem>
#include <opencv2/core/mat.hpp>

namespace akin::cli {

// Writes 8-bit grey or RGB pixels, in place of any file of that name.
void WritePng(const std::filesystem::path& file, const cv::Mat& pixels);

// Whether it is a PNG as WritePng leaves it.
bool WrittenByAkin(const std::filesystem::path& file);

// Numbers the colours or grey levels of a PNG of any depth. Throws Error unless it has this size.
cv::Mat1i ReadLabelPng(const std::filesystem::path& file, cv::Size size);

}  // namespace akin::cli
