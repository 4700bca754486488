#include <gtest/gtest.h>

#include <opencv2/core.hpp>
#include <opencv2/imgproc.hpp>

#include "core/image/decoder.h"
#include "core/image/thumbnail.h"
#include "tests/core/image/tiff_writer.h"
#include "tests/core/image/variants.h"
#include "tests/support/locations.h"
#include "tests/support/pictures.h"

namespace akin::test {
namespace {

using Tiff = TiffWriter;

// The colour space, and the rules of DCF's option files, by which a camera says Adobe RGB.
Tiff::Field AdobeRgbExif(Tiff& tiff, int colour_space = 0xFFFF) {
  const std::size_t rules = tiff.AddDirectory({{1, Tiff::Text("R03")}});
  return Tiff::Long(
      tiff.AddDirectory({{0xA001, Tiff::Shorts({colour_space})}, {0xA005, Tiff::Long(rules)}}));
}

Tiff::Directory StripOf(Tiff& tiff, const cv::Mat& pixels, int photometric) {
  const std::size_t size = pixels.total() * pixels.elemSize();
  const int bits = 8 * static_cast<int>(pixels.elemSize1());
  return {{256, Tiff::Long(pixels.cols)},
          {257, Tiff::Long(pixels.rows)},
          {258, Tiff::Shorts(std::vector(pixels.channels(), bits))},
          {259, Tiff::Shorts({1})},
          {262, Tiff::Shorts({photometric})},
          {273, Tiff::Long(tiff.AddData({pixels.ptr<char>(), size}))},
          {277, Tiff::Shorts({pixels.channels()})},
          {278, Tiff::Long(pixels.rows)},
          {279, Tiff::Long(size)}};
}

// A RAW file laid out as a NEF is. Its sensor saw white on the left and black on the right.
struct RawFile {
  std::string jpeg_preview;
  cv::Mat bitmap_preview;
  int orientation = 1;
  bool adobe_rgb = false;
  bool cut_short = false;
  bool unknown_to_libraw = false;  // As DNG 1.7 with JPEG XL is.

  std::string Content() const {
    Tiff tiff;
    Tiff::Directory first;
    if (!bitmap_preview.empty()) {
      first = StripOf(tiff, bitmap_preview, bitmap_preview.channels() == 3 ? 2 : 1);
    }
    if (unknown_to_libraw && !jpeg_preview.empty()) {
      first = {{256, Tiff::Long(600)},
               {257, Tiff::Long(400)},
               {258, Tiff::Shorts({8, 8, 8})},
               {259, Tiff::Shorts({7})},
               {262, Tiff::Shorts({6})},
               {273, Tiff::Long(tiff.AddData(jpeg_preview))},
               {277, Tiff::Shorts({3})},
               {278, Tiff::Long(400)},
               {279, Tiff::Long(jpeg_preview.size())}};
    } else if (!jpeg_preview.empty()) {
      first[513] = Tiff::Long(tiff.AddData(jpeg_preview));
      first[514] = Tiff::Long(jpeg_preview.size());
    }
    cv::Mat1w sensor(800, 1200, std::uint16_t{0});
    sensor.colRange(0, 600) = 0xFFFF;
    Tiff::Directory data = StripOf(tiff, sensor, 32803);
    if (cut_short) data[273] = Tiff::Long(100'000'000);
    if (cut_short && !bitmap_preview.empty()) first[273] = Tiff::Long(100'000'000);
    if (unknown_to_libraw) {
      first[254] = Tiff::Long(1);
      first[50706] = Tiff::Bytes({1, 7, 0, 0});
      data[254] = Tiff::Long(0);
      data[259] = Tiff::Shorts({52546});
    }
    data[33421] = Tiff::Shorts({2, 2});
    data[33422] = Tiff::Bytes({0, 1, 1, 2});
    first[271] = Tiff::Text("NIKON CORPORATION");
    first[272] = Tiff::Text("NIKON TEST");
    first[274] = Tiff::Shorts({orientation});
    first[330] = Tiff::Long(tiff.AddDirectory(data));
    if (adobe_rgb) first[0x8769] = AdobeRgbExif(tiff);
    return tiff.Finish(first);
  }
};

class CameraFiles : public testing::Test {
 protected:
  DecodedPicture Decode(const std::string& content, const char* name = "a.NEF") {
    WriteFile(scratch / name, content);
    return decoder.Decode(scratch / name, 96);
  }

  void ExpectPicture(const RawFile& file, cv::Size size, const cv::Mat3b& pixels) {
    const DecodedPicture picture = Decode(file.Content());
    EXPECT_EQ(picture.size, size);
    const cv::Mat3b expected = ScaleToSide(pixels, 96);
    ASSERT_EQ(picture.pixels.size(), expected.size());
    EXPECT_LT(MeanDifference(picture.pixels, expected), 3);
  }

  const cv::Mat3b photo = MutedPicture(3);
  const cv::Size sensor_size{1200, 800};
  ScratchFolder scratch;
  Decoder decoder;
};

TEST_F(CameraFiles, APreviewIsTurnedAsAJpegWouldBe) {
  for (int orientation = 1; orientation <= 8; ++orientation) {
    SCOPED_TRACE(orientation);
    vips::VImage image = ToVips(photo);
    image.set(VIPS_META_ORIENTATION, orientation);
    image.write_to_file((scratch / "a.jpg[Q=95]").c_str());
    const DecodedPicture twin = decoder.Decode(scratch / "a.jpg", 600);
    ExpectPicture({.jpeg_preview = EncodeJpeg(photo), .orientation = orientation}, twin.size * 2,
                  twin.pixels);
  }
}

TEST_F(CameraFiles, AnUprightPreviewIsNotTurnedAgain) {
  const cv::Mat3b upright = photo.t();
  ExpectPicture({.jpeg_preview = EncodeJpeg(upright), .orientation = 6}, {800, 1200}, upright);
}

TEST_F(CameraFiles, APreviewThatLiesAcrossAnUnturnedPhotoIsTurnedToFit) {
  cv::Mat3b across;
  cv::rotate(photo, across, cv::ROTATE_90_COUNTERCLOCKWISE);
  ExpectPicture({.jpeg_preview = EncodeJpeg(across), .orientation = 1}, sensor_size, photo);
}

TEST_F(CameraFiles, ACroppedPreviewIsNotStretched) {
  const cv::Mat3b square = photo.colRange(0, 400).clone();
  ExpectPicture({.jpeg_preview = EncodeJpeg(square)}, {800, 800}, square);
  const cv::Mat3b wide = photo.rowRange(0, 300);
  ExpectPicture({.jpeg_preview = EncodeJpeg(wide)}, {1200, 600}, wide);
}

TEST_F(CameraFiles, APreviewMayBeAColourOrGreyBitmap) {
  ExpectPicture({.bitmap_preview = photo}, sensor_size, photo);
  cv::Mat grey;
  cv::Mat3b expected;
  cv::cvtColor(photo, grey, cv::COLOR_RGB2GRAY);
  cv::cvtColor(grey, expected, cv::COLOR_GRAY2RGB);
  ExpectPicture({.bitmap_preview = grey}, sensor_size, expected);
}

TEST_F(CameraFiles, AFileWithAMissingTinyOrBrokenPreviewIsDeveloped) {
  cv::Mat3b seen(sensor_size, cv::Vec3b());
  seen.colRange(0, 600).setTo(cv::Scalar::all(255));
  const cv::Mat3b tiny = ScaleToSide(photo, 160);
  std::string broken = EncodeJpeg(photo);
  broken.replace(broken.find("\xFF\xC4"), 2, "\xFF\xC7");
  for (const std::string& preview : {std::string(), EncodeJpeg(tiny), broken}) {
    SCOPED_TRACE(preview.size());
    ExpectPicture({.jpeg_preview = preview}, sensor_size, seen);
  }
  ExpectPicture({.jpeg_preview = EncodeJpeg(tiny), .cut_short = true}, sensor_size, tiny);
}

TEST_F(CameraFiles, AFileThatIsTooNewForLibRawGivesItsPreviewAndItsOwnSize) {
  ExpectPicture({.jpeg_preview = EncodeJpeg(photo), .unknown_to_libraw = true}, sensor_size, photo);
  cv::Mat3b turned;
  cv::rotate(photo, turned, cv::ROTATE_90_CLOCKWISE);
  ExpectPicture({.bitmap_preview = photo, .orientation = 6, .unknown_to_libraw = true}, {800, 1200},
                turned);
}

TEST_F(CameraFiles, AFileWithoutAnyPixelsIsRefused) {
  EXPECT_THROW(Decode(RawFile{.bitmap_preview = photo, .cut_short = true}.Content()), DecodeError);
}

TEST_F(CameraFiles, ARawFileIsKnownWithoutItsExtension) {
  EXPECT_EQ(Decode(RawFile{.bitmap_preview = photo}.Content(), "a.jpg").size, sensor_size);
}

TEST_F(CameraFiles, AnEditedTiffKeepsItsDateAndIsNotMaskedByASavedSelection) {
  using namespace std::chrono_literals;
  cv::Mat selected;
  cv::merge(std::vector<cv::Mat>{photo, cv::Mat1b::zeros(photo.size())}, selected);
  Tiff tiff;
  Tiff::Directory first = StripOf(tiff, selected, 2);
  first[338] = Tiff::Shorts({0});
  first[0x8769] = Tiff::Long(tiff.AddDirectory({{0x9003, Tiff::Text("2020:05:17 13:00:00")}}));
  const DecodedPicture picture = Decode(tiff.Finish(first), "a.tif");
  EXPECT_LT(MeanDifference(picture.pixels, ScaleToSide(photo, 96)), 3);
  EXPECT_EQ(picture.metadata.taken, DateTaken{std::chrono::local_days(2020y / 5 / 17) + 13h});
}

TEST_F(CameraFiles, ATiffOfLumaAndChromaKeepsItsColours) {
  cv::Mat3b ycbcr;
  cv::cvtColor(photo, ycbcr, cv::COLOR_RGB2YCrCb);
  for (cv::Vec3b& pixel : ycbcr) std::swap(pixel[1], pixel[2]);
  Tiff tiff;
  Tiff::Directory first = StripOf(tiff, ycbcr, 6);
  first[530] = Tiff::Shorts({1, 1});
  EXPECT_LT(MeanDifference(Decode(tiff.Finish(first), "a.tif").pixels, ScaleToSide(photo, 96)), 3);
}

TEST_F(CameraFiles, AScannersTiffWithOldStyleJpegIsRead) {
  Tiff tiff;
  const std::string jpeg = EncodeJpeg(photo);
  const Tiff::Field start = Tiff::Long(tiff.AddData(jpeg));
  const std::string file = tiff.Finish({{256, Tiff::Long(600)},
                                        {257, Tiff::Long(400)},
                                        {258, Tiff::Shorts({8, 8, 8})},
                                        {259, Tiff::Shorts({6})},
                                        {262, Tiff::Shorts({6})},
                                        {273, start},
                                        {274, Tiff::Shorts({3})},
                                        {277, Tiff::Shorts({3})},
                                        {278, Tiff::Long(400)},
                                        {279, Tiff::Long(jpeg.size())},
                                        {513, start},
                                        {514, Tiff::Long(jpeg.size())}});
  cv::Mat3b turned;
  cv::rotate(photo, turned, cv::ROTATE_180);
  EXPECT_LT(MeanDifference(Decode(file, "a.tif").pixels, ScaleToSide(turned, 96)), 3);
}

TEST_F(CameraFiles, AdobeRgbIsConvertedWithoutAProfile) {
  // The same green in both, by the matrices of the two standards.
  const cv::Mat3b adobe(400, 600, {112, 180, 88});
  const cv::Mat3b srgb(400, 600, {60, 181, 80});
  ExpectPicture({.jpeg_preview = EncodeJpeg(adobe), .adobe_rgb = true}, sensor_size, srgb);

  const auto decode_with = [&](int colour_space) {
    Tiff tiff;
    const Tiff::Field exif = AdobeRgbExif(tiff, colour_space);
    return Decode(WithExif(EncodeJpeg(adobe), tiff.Finish({{0x8769, exif}})), "_DSC0001.JPG")
        .pixels;
  };
  EXPECT_LT(MeanDifference(decode_with(0xFFFF), ScaleToSide(srgb, 96)), 3);
  EXPECT_LT(MeanDifference(decode_with(1), ScaleToSide(adobe, 96)), 3);
}

}  // namespace
}  // namespace akin::test
