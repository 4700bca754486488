#include "tests/support/pictures.h"

#include <turbojpeg.h>

#include <fstream>
#include <memory>
#include <opencv2/imgproc.hpp>
#include <sstream>
#include <stdexcept>

namespace akin::test {

namespace fs = std::filesystem;

cv::Mat3b SyntheticPicture(int seed, cv::Size size) {
  cv::RNG random(0x9E3779B97F4A7C15 * (seed + 1));
  const auto colour = [&] {
    return cv::Scalar{random.uniform(0., 255.), random.uniform(0., 255.), random.uniform(0., 255.)};
  };
  const auto point = [&] {
    return cv::Point{cvRound(random.uniform(0., 1.) * size.width),
                     cvRound(random.uniform(0., 1.) * size.height)};
  };
  cv::Mat3b pixels(size);
  const cv::Scalar top = colour();
  const cv::Scalar bottom = colour();
  for (int y = 0; y < size.height; ++y) {
    pixels.row(y).setTo(top + (bottom - top) * (1.0 * y / size.height));
  }
  for (int shape = 0; shape < 3; ++shape) {
    const cv::Rect box{point(), point()};
    cv::rectangle(pixels, box, colour(), cv::FILLED);
    const cv::Point centre = point();
    cv::circle(pixels, centre, size.height / (4 + shape), colour(), cv::FILLED);
  }
  return pixels;
}

std::string EncodeJpeg(const cv::Mat3b& pixels, JpegOptions options) {
  const std::unique_ptr<void, decltype(&tjDestroy)> codec(tjInitCompress(), tjDestroy);
  unsigned char* data = nullptr;
  unsigned long size = 0;
  tjCompress2(codec.get(), pixels.data, pixels.cols, static_cast<int>(pixels.step), pixels.rows,
              TJPF_RGB, &data, &size, options.subsampled ? TJSAMP_420 : TJSAMP_444, options.quality,
              0);
  std::string jpeg(data, data + size);
  tjFree(data);
  return jpeg;
}

void WriteFile(const fs::path& file, std::string_view content) {
  fs::create_directories(file.parent_path());
  if (!(std::ofstream(file, std::ios::binary) << content << std::flush)) {
    throw std::runtime_error("Cannot write " + file.string());
  }
}

void WriteJpeg(const fs::path& file, const cv::Mat3b& pixels) {
  WriteFile(file, EncodeJpeg(pixels));
}

std::vector<fs::path> WritePictures(const fs::path& folder, int count, int first_seed) {
  std::vector<fs::path> files;
  for (int seed = first_seed; seed < first_seed + count; ++seed) {
    files.push_back(folder / (std::to_string(seed) + ".jpg"));
    WriteJpeg(files.back(), SyntheticPicture(seed));
  }
  return files;
}

std::string ReadFile(const fs::path& file) {
  std::ostringstream content;
  content << std::ifstream(file, std::ios::binary).rdbuf();
  return content.str();
}

}  // namespace akin::test
