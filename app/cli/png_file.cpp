#include "app/cli/png_file.h"

#include <fmt/core.h>
#include <png.h>

#include <fstream>
#include <memory>
#include <string>
#include <string_view>
#include <unordered_map>

#include "core/base/types.h"
#include "core/platform/new_file.h"

namespace akin::cli {
namespace {

namespace fs = std::filesystem;
using namespace std::string_view_literals;

// A whole chunk (length, type, keyword, text and CRC), which goes after the signature and header.
constexpr std::string_view kMakerChunk = "\0\0\0\x0dtEXtSoftware\0Akin\x43\xb0\x20\xa3"sv;
constexpr std::size_t kMakerChunkStart = 33;

}  // namespace

void WritePng(const fs::path& file, const cv::Mat& pixels) {
  png_image image{.version = PNG_IMAGE_VERSION,
                  .width = static_cast<png_uint_32>(pixels.cols),
                  .height = static_cast<png_uint_32>(pixels.rows),
                  .format = pixels.channels() == 1 ? png_uint_32{PNG_FORMAT_GRAY} : PNG_FORMAT_RGB,
                  .flags = PNG_IMAGE_FLAG_FAST};
  png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
  std::string png(size, 0);
  if (png_image_write_to_memory(&image, png.data(), &size, 0, pixels.data,
                                static_cast<png_int_32>(pixels.step), nullptr) == 0) {
    throw Error(fmt::format("Cannot write {}: {}.", file.string(), image.message));
  }
  png.resize(size);
  png.insert(kMakerChunkStart, kMakerChunk);
  std::error_code reported_below;
  fs::remove(file, reported_below);
  WriteNewFile(file, png, 0666);
}

bool WrittenByAkin(const fs::path& file) {
  std::string chunk(kMakerChunk.size(), 0);
  std::ifstream(file, std::ios::binary).seekg(kMakerChunkStart).read(chunk.data(), chunk.size());
  return chunk == kMakerChunk;
}

cv::Mat1i ReadLabelPng(const fs::path& file, cv::Size size) {
  png_image image{.version = PNG_IMAGE_VERSION};
  const std::unique_ptr<png_image, decltype(&png_image_free)> owner(&image, png_image_free);
  const auto check = [&](int done) {
    if (done == 0) throw Error(fmt::format("Cannot read {}: {}.", file.string(), image.message));
  };
  check(png_image_begin_read_from_file(&image, file.c_str()));
  if (cv::Size(image.width, image.height) != size) {
    throw Error(fmt::format("{} has {}x{} pixels, but the picture has {}x{}.", file.string(),
                            image.width, image.height, size.width, size.height));
  }
  image.format &= ~PNG_FORMAT_FLAG_COLORMAP;
  const std::size_t pixel_size = PNG_IMAGE_PIXEL_SIZE(image.format);
  std::string pixels(pixel_size * size.area(), 0);
  check(png_image_finish_read(&image, nullptr, pixels.data(), 0, nullptr));

  cv::Mat1i labels(size);
  std::unordered_map<std::string_view, int> numbers;
  std::string_view last_colour;
  for (int i = 0, number = 0; i < size.area(); ++i) {
    const std::string_view colour(pixels.data() + i * pixel_size, pixel_size);
    if (colour != last_colour) number = numbers.try_emplace(colour, numbers.size()).first->second;
    last_colour = colour;
    labels[0][i] = number;
  }
  return labels;
}

}  // namespace akin::cli
