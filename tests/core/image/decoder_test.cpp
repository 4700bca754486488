#include "core/image/decoder.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <xxhash.h>

#include <fstream>
#include <future>
#include <opencv2/core.hpp>

#include "core/base/job.h"
#include "core/image/memory_permit.h"
#include "core/image/protocol.h"
#include "core/image/thumbnail.h"
#include "tests/core/image/variants.h"
#include "tests/support/locations.h"
#include "tests/support/pictures.h"

namespace akin::test {
namespace {

namespace fs = std::filesystem;
using namespace std::chrono_literals;
using testing::HasSubstr;

class Decoding : public testing::Test {
 protected:
  std::string Refusal(const fs::path& file) {
    try {
      decoder.Decode(file, kThumbnailSide);
    } catch (const DecodeError& error) {
      return error.reason;
    }
    return "Decoded.";
  }

  ScratchFolder scratch;
  Decoder decoder;
};

TEST_F(Decoding, EveryWayOfSavingGivesTheSamePicture) {
  const cv::Mat3b original = MutedPicture(3);
  const cv::Mat3b expected = ScaleToSide(original, 96);
  for (const fs::path& file : WriteVariants(original, scratch.Path())) {
    const DecodedPicture picture = decoder.Decode(file, 96);
    EXPECT_EQ(picture.size.aspectRatio(), 1.5) << file;
    ASSERT_EQ(picture.pixels.size(), expected.size()) << file;
    const double allowed = file.filename().string().starts_with("cmyk") ? 6 : 2.5;
    EXPECT_LT(MeanDifference(picture.pixels, expected), allowed) << file;
  }
}

TEST_F(Decoding, GreyIsAsLightAtAnyDepth) {
  const vips::VImage light = ToVips(cv::Mat1b(4, 4, 1)) * 0.2159;  // That of sRGB's 128.
  light.write_to_file((scratch / "floats.tif").c_str());
  WriteFile(scratch / "4.pgm", "P2 1 1 14 7\n");
  WriteFile(scratch / "10.pgm", "P2 1 1 1023 514\n");
  WriteFile(scratch / "8.pgm", "P2\n# 1 2 3\n1 1\n255\n128\n");
  WriteFile(scratch / "binary.pgm", "P5 1 1 1023\n\x02\x02");
  for (const char* name : {"floats.tif", "4.pgm", "10.pgm", "8.pgm", "binary.pgm"}) {
    EXPECT_NEAR(decoder.Decode(scratch / name, 9).pixels(0, 0)[1], 128, 1) << name;
  }
}

TEST_F(Decoding, ABmpOf16BitsHasItsColours) {
  std::string bmp = "BM";
  // One pixel wide and two high, masks of 5, 6 and 5 bits, and then the lower row.
  for (const std::uint32_t word : {74, 0, 66, 40, 1, 2, 16 << 16 | 1, 3, 8, 0, 0, 0, 0, 0xF800,
                                   0x07E0, 0x001F, 0xF800, 21 << 5 | 10}) {
    for (int shift = 0; shift < 32; shift += 8) bmp += static_cast<char>(word >> shift);
  }
  WriteFile(scratch / "a.bmp", bmp);
  const cv::Mat3b pixels = decoder.Decode(scratch / "a.bmp", 9).pixels;
  EXPECT_EQ(pixels(0, 0), cv::Vec3b(0, 85, 82));
  EXPECT_EQ(pixels(1, 0), cv::Vec3b(255, 0, 0));
}

TEST_F(Decoding, PixelsUnderTransparencyDoNotCount) {
  cv::Mat3b shown = SyntheticPicture(1, {1200, 800});
  cv::Mat1b alpha(shown.size(), 255);
  alpha.colRange(0, 603) = 0;
  const vips::VImage image = ToVips(shown).bandjoin(ToVips(alpha));
  shown.colRange(0, 603).setTo(cv::Scalar::all(255));
  for (const std::string name : {"a.png", "a.tif", "a.webp[lossless]"}) {
    image.write_to_file((scratch / name).c_str());
    const cv::Mat3b pixels = decoder.Decode(scratch / name.substr(0, name.find('[')), 150).pixels;
    EXPECT_LT(MeanDifference(pixels, ScaleToSide(shown, 150)), 0.5) << name;
  }
}

TEST_F(Decoding, AJpegThatIsCutShortGivesWhatDecodes) {
  const std::string jpeg = EncodeJpeg(SyntheticPicture(1, {240, 160}));
  const auto decode_first = [&](std::size_t bytes) {
    WriteFile(scratch / "a.jpg", jpeg.substr(0, bytes));
    return decoder.Decode(scratch / "a.jpg", 240).pixels;
  };
  const cv::Mat3b whole = decode_first(jpeg.size());
  EXPECT_EQ(MeanDifference(decode_first(jpeg.size() - 2), whole), 0);
  EXPECT_EQ(
      MeanDifference(decode_first(jpeg.size() * 2 / 3).rowRange(0, 32), whole.rowRange(0, 32)), 0);
}

TEST_F(Decoding, LargeMetadataAndABrokenProfileDoNoHarm) {
  const std::string jpeg = EncodeJpeg(SyntheticPicture(1));
  std::string segments("\xFF\xE2\0\x14ICC_PROFILE\0\1\1junk", 22);
  for (int i = 0; i < 7; ++i) segments += "\xFF\xEB\xFF\xFF" + std::string(0xFFFD, '\xFF');
  WriteFile(scratch / "a.jpg", jpeg);
  WriteFile(scratch / "b.jpg", std::string(jpeg).insert(2, segments));
  EXPECT_EQ(decoder.Thumbnail(scratch / "a.jpg"), decoder.Thumbnail(scratch / "b.jpg"));
}

TEST_F(Decoding, TheWholeHashSeesEveryByteAndTheSampledOneIsThatOfVersion1) {
  std::string bytes = EncodeJpeg(SyntheticPicture(1));
  bytes.resize(600'000, 'x');
  const std::string sample =
      bytes.substr(0, 16384) + bytes.substr(291'808, 16384) + bytes.substr(583'616);
  const std::uint64_t sampled = XXH3_64bits_withSeed(sample.data(), sample.size(), bytes.size());
  for (const int edited : {100'000, 262'144, 580'000}) {
    bytes[edited] = 'y';
    WriteFile(scratch / "a.jpg", bytes);
    const FileHashes expected = {XXH3_64bits(bytes.data(), bytes.size()), sampled};
    EXPECT_EQ(decoder.Hashes(scratch / "a.jpg"), expected);
    EXPECT_EQ(decoder.Decode(scratch / "a.jpg", 9).hashes, expected);
  }
}

TEST_F(Decoding, TakesAPanoramaOf200MegapixelsAndASinglePixel) {
  const cv::Mat3b small = SyntheticPicture(1, {250, 20});
  ToVips(small).zoom(200, 200).write_to_file((scratch / "wide.jpg").c_str());
  const DecodedPicture wide = decoder.Decode(scratch / "wide.jpg", 250);
  EXPECT_EQ(wide.size, cv::Size(50'000, 4'000));
  EXPECT_LT(MeanDifference(wide.pixels, small), 2);
  for (const cv::Size size : {cv::Size(1, 1), cv::Size(1, 9000), cv::Size(9000, 1)}) {
    ToVips(SyntheticPicture(1, size)).write_to_file((scratch / "thin.png").c_str());
    EXPECT_EQ(decoder.Decode(scratch / "thin.png", 256).size, size);
  }
}

// The header alone decides: the pixels that these files lack are grey.
TEST_F(Decoding, TheLimitOnPixelsFollowsTheMemoryThatTheyNeed) {
  std::string jpeg = EncodeJpeg(SyntheticPicture(1));
  const std::size_t frame = jpeg.find("\xFF\xC0");
  WriteFile(scratch / "a.jpg", jpeg.replace(frame + 5, 4, "\x36\xB0\x9C\x40"));
  EXPECT_EQ(decoder.Decode(scratch / "a.jpg", 256).size, cv::Size(40'000, 14'000));
  WriteFile(scratch / "progressive.jpg", jpeg.replace(frame, 2, "\xFF\xC2"));
  EXPECT_THAT(Refusal(scratch / "progressive.jpg"), HasSubstr("MB, over the limit of 1250 MB"));
}

TEST_F(Decoding, RefusesTooManyPixelsFromTheHeader) {
  std::string jpeg = EncodeJpeg(SyntheticPicture(1));
  WriteFile(scratch / "a.jpg", jpeg.replace(jpeg.find("\xFF\xC0") + 5, 4, "\xEA\x60\xEA\x60"));
  std::string bmp("BM\0\0\0\0\0\0\0\0\x36\0\0\0\x28\0\0\0\x60\xEA\0\0\x60\xEA\0\0\1\0\x18\0", 30);
  WriteFile(scratch / "a.bmp", bmp.append(99, '\0'));
  for (const char* name : {"a.jpg", "a.bmp"}) {
    EXPECT_THAT(Refusal(scratch / name),
                HasSubstr("60000x60000 pixels it is over the limit of 2000"));
  }
}

TEST(MemoryPermits, WaitUntilTheBudgetHasRoom) {
  std::optional<MemoryPermit> most(std::in_place, protocol::kMemoryBudget - 10, std::stop_token());
  std::stop_source stop;
  const auto ask = [](std::stop_token token) {
    return std::async(std::launch::async,
                      [token = std::move(token)] { const MemoryPermit permit(11, token); });
  };
  std::future<void> impatient = ask(stop.get_token());
  std::future<void> patient = ask({});
  EXPECT_EQ(patient.wait_for(50ms), std::future_status::timeout);
  stop.request_stop();
  EXPECT_THROW(impatient.get(), Cancelled);
  most.reset();
  patient.get();
}

class PublicFormats : public Decoding {
 protected:
  void SetUp() override {
    if (!fs::exists(folder)) GTEST_SKIP() << "Needs " << folder;
  }

  const fs::path folder = DataSet("formats");
};

TEST_F(PublicFormats, HaveTheirUprightSizes) {
  std::ifstream table(folder / "expected.tsv");
  std::string rest;
  std::getline(table, rest);
  int count = 0;
  cv::Size size;
  for (std::string name; table >> name >> size.width >> size.height; std::getline(table, rest)) {
    ++count;
    const DecodedPicture picture = decoder.Decode(folder / name, kThumbnailSide);
    EXPECT_EQ(picture.size, size) << name;
    EXPECT_NEAR(picture.pixels.size().aspectRatio() / size.aspectRatio(), 1, 0.02) << name;
  }
  EXPECT_EQ(count, 224);
}

TEST_F(PublicFormats, TwinsFromOtherProgramsAgree) {
  const auto difference = [&](const std::string& a, const std::string& b) {
    return MeanDifference(decoder.Decode(folder / a, 64).pixels,
                          decoder.Decode(folder / b, 64).pixels);
  };
  for (const char digit : std::string("2345678")) {
    EXPECT_LT(difference("orientation/Landscape_1.jpg",
                         std::string("orientation/Landscape_") + digit + ".jpg"),
              2);
  }
  for (const char* name : {"bmp/photo24.bmp", "gif/still.gif", "webp/orientation_6.webp"}) {
    EXPECT_LT(difference("tiff/rgb8.tif", name), 4) << name;
  }
  EXPECT_LT(difference("tiff/cmyk_jpeg.tif", "jpeg-cmyk/ycck_no_profile.jpg"), 3);
  EXPECT_EQ(difference("bmp/pal8.bmp", "bmp/pal8topdown.bmp"), 0);
  EXPECT_LT(difference("png/basn6a08.png", "png/bgan6a08.png"), 1);
}

TEST_F(PublicFormats, AHeicThatIsCutShortIsNotBlamedOnTheLibrary) {
  WriteFile(scratch / "a.heic", ReadFile(folder / "heic/iphone11.heic").substr(0, 9000));
  EXPECT_THAT(Refusal(scratch / "a.heic"), HasSubstr("cut short"));
}

// The kernel's count, which includes the workers that have ended.
std::int64_t BytesRead() {
  std::string label;
  std::int64_t bytes = -1;
  std::ifstream("/proc/self/io") >> label >> bytes;
  return bytes;
}

TEST_F(PublicFormats, ToShowARawFileOnlyItsPreviewIsRead) {
  if (BytesRead() <= 0) GTEST_SKIP() << "This kernel does not count reads.";
  WriteFile(scratch / "a.dng", ReadFile(folder / "raw/sample_1mp.dng"));
  fs::resize_file(scratch / "a.dng", 50'000'000);
  const std::int64_t before = BytesRead();
  const cv::Mat3b pixels = Decoder().DecodePixels(scratch / "a.dng", 4000).pixels;
  EXPECT_LT(BytesRead() - before, 5'000'000);
  EXPECT_EQ(pixels.size(), cv::Size(256, 144));  // Its preview's.
}

}  // namespace
}  // namespace akin::test
