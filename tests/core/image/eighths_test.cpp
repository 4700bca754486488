// A JPEG that is decoded at an eighth of its size goes through Akin's own Huffman decoder.

#include <gtest/gtest.h>
#include <turbojpeg.h>

#include <opencv2/imgproc.hpp>
#include <random>

#include "core/image/decoder.h"
#include "tests/support/graphics.h"
#include "tests/support/locations.h"
#include "tests/support/pictures.h"
#include "tests/support/scoped_variable.h"

namespace akin::test {
namespace {

class Eighths : public testing::Test {
 protected:
  using Codec = std::unique_ptr<void, decltype(&tjDestroy)>;

  // Grain gives long codes, and blocks that end with their last coefficient.
  Eighths() {
    cv::resize(PhotoLikePicture(1), photo, photo.size());
    cv::Mat3b grain(photo.rows / 2, photo.cols);
    cv::RNG(1).fill(grain, cv::RNG::UNIFORM, 0, 60);
    photo.rowRange(0, grain.rows) += grain;
  }

  std::string Encoded(int subsampling, int quality) const {
    const Codec codec(tjInitCompress(), tjDestroy);
    unsigned long size = tjBufSize(photo.cols, photo.rows, subsampling);
    std::string jpeg(size, '\0');
    auto* start = reinterpret_cast<unsigned char*>(jpeg.data());
    tjCompress2(codec.get(), photo.data, photo.cols, 0, photo.rows, TJPF_RGB, &start, &size,
                subsampling, quality, TJFLAG_NOREALLOC);
    return jpeg.erase(size);
  }

  void ExpectWhatLibjpegGives(const std::string& jpeg) {
    const Codec codec(tjInitDecompress(), tjDestroy);
    cv::Mat3b expected(photo.size() / 8);
    tjDecompress2(codec.get(), reinterpret_cast<const unsigned char*>(jpeg.data()), jpeg.size(),
                  expected.data, expected.cols, 0, expected.rows, TJPF_RGB, 0);
    cv::resize(expected, expected, expected.size() * 2 / 3, 0, 0, cv::INTER_AREA);
    WriteFile(scratch / "a.jpg", jpeg);
    const cv::Mat3b pixels = decoder.DecodePixels(scratch / "a.jpg", expected.cols).pixels;
    ASSERT_EQ(pixels.size(), expected.size());
    EXPECT_EQ(cv::norm(pixels, expected, cv::NORM_INF), 0);
  }

  cv::Mat3b photo = cv::Mat3b(cv::Size(600, 408));  // Neither is a multiple of 16.
  ScratchFolder scratch;
  Decoder decoder;
};

TEST_F(Eighths, EveryKindOfStreamGivesThePixelsOfLibjpeg) {
  for (const char* optimise : {"0", "1"}) {
    for (const char* restart : {"0", "1", "7b"}) {  // After each row, or after seven MCUs.
      const ScopedVariable tables("TJ_OPTIMIZE", optimise);
      const ScopedVariable intervals("TJ_RESTART", restart);
      for (const int subsampling : {TJSAMP_444, TJSAMP_422, TJSAMP_420, TJSAMP_440, TJSAMP_GRAY}) {
        for (const int quality : {20, 90, 100}) {
          SCOPED_TRACE(testing::Message() << optimise << restart << subsampling << quality);
          ExpectWhatLibjpegGives(Encoded(subsampling, quality));
        }
      }
    }
  }
}

TEST_F(Eighths, SoDoesADamagedOne) {
  std::mt19937 random(1);
  for (const char* restart : {"0", "7b"}) {
    const ScopedVariable intervals("TJ_RESTART", restart);
    const std::string intact = Encoded(TJSAMP_420, 90);
    for (int round = 0; round < 100; ++round) {
      SCOPED_TRACE(round);
      std::string jpeg = intact;
      const std::size_t at = 1000 + random() % (jpeg.size() - 1010);
      if (round % 4 == 0) jpeg.erase(at);
      if (round % 4 == 1) jpeg.erase(at, random() % 300);
      if (round % 4 == 2) jpeg.replace(at, 6, std::string("\xFF\0\xFF\0\xFF\0", 6));
      if (round % 4 == 3) jpeg[at] = static_cast<char>(random() % 255);
      ExpectWhatLibjpegGives(jpeg);
    }
  }
}

}  // namespace
}  // namespace akin::test
