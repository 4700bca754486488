#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <zlib.h>

#include <opencv2/imgproc.hpp>

#include "core/image/decoder.h"
#include "core/image/thumbnail.h"
#include "tests/core/image/variants.h"
#include "tests/support/exiftool.h"
#include "tests/support/locations.h"
#include "tests/support/pictures.h"

namespace akin::test {
namespace {

class Formats : public testing::Test {
 protected:
  cv::Mat3b Pixels(const std::string& name) { return decoder.Decode(scratch / name, 96).pixels; }

  cv::Mat3b SaveAndDecode(const vips::VImage& image, const std::string& name) {
    image.write_to_file((scratch / name).c_str());
    return Pixels(name.substr(0, name.find('[')));
  }

  const cv::Mat3b photo = ScaleToSide(MutedPicture(3), 96);
  ScratchFolder scratch;
  Decoder decoder;
};

TEST_F(Formats, WhiteArtworkLiesOnGreyAndAnyOtherOnWhite) {
  cv::Mat1b disc(400, 400, uchar{0});
  cv::circle(disc, {200, 200}, 150, 255, cv::FILLED, cv::LINE_AA);
  cv::Mat3b white(disc.size(), cv::Vec3b::all(255));
  cv::circle(white, {200, 120}, 30, {255, 0, 0}, cv::FILLED);
  cv::Mat3b outlined = white.clone();
  cv::circle(outlined, {200, 200}, 150, {0, 0, 0}, 12);
  for (const char* name : {"a.png", "a.webp[lossless]", "a.tif"}) {
    SCOPED_TRACE(name);
    const cv::Mat3b shown = SaveAndDecode(ToVips(white).bandjoin(ToVips(disc)), name);
    EXPECT_EQ(shown(0, 0), cv::Vec3b::all(64));
    EXPECT_EQ(shown(60, 48), cv::Vec3b::all(255));
    EXPECT_EQ(SaveAndDecode(ToVips(outlined).bandjoin(ToVips(disc)), name)(0, 0),
              cv::Vec3b::all(255));
  }
  const vips::VImage deep =
      ToVips(white).bandjoin(ToVips(disc)).colourspace(VIPS_INTERPRETATION_RGB16);
  const cv::Mat3b shown = SaveAndDecode(deep, "deep.png");
  EXPECT_EQ(shown(0, 0), cv::Vec3b::all(64));
  EXPECT_EQ(shown(60, 48), cv::Vec3b::all(255));
}

TEST_F(Formats, AnAnimationThatFadesInShowsATellingFrameAndAnyOtherItsFirst) {
  const auto animation = [&](const std::vector<cv::Mat>& frames) {
    cv::Mat strip;
    cv::vconcat(frames, strip);
    vips::VImage image = ToVips(strip);
    image.set(VIPS_META_PAGE_HEIGHT, photo.rows);
    return image;
  };
  const cv::Mat3b vivid = SyntheticPicture(3);
  for (const char* name : {"a.gif", "a.webp[lossless]"}) {
    SCOPED_TRACE(name);
    for (const int blank : {0, 255}) {
      std::vector<cv::Mat> fade;
      for (const double share : {0.0, 0.1, 0.5, 1.0, 0.5, 0.0}) {
        vivid.convertTo(fade.emplace_back(), CV_8U, share, (1 - share) * blank);
      }
      EXPECT_LT(MeanDifference(SaveAndDecode(animation(fade), name), vivid), 3);
    }
    EXPECT_LT(MeanDifference(SaveAndDecode(animation({vivid, SyntheticPicture(4)}), name), vivid),
              3);
  }
}

// A black first frame, then one that brings the left half, and one that adds the right.
TEST_F(Formats, TheFramesOfAnAnimatedPngAreComposed) {
  const auto number = [](std::size_t value) {
    std::string bytes;
    for (const int shift : {24, 16, 8, 0}) bytes += static_cast<char>(value >> shift);
    return bytes;
  };
  std::string png = "\x89PNG\r\n\x1A\n";
  const auto add = [&](const std::string& body) {
    png += number(body.size() - 4) + body +
           number(crc32_z(0, reinterpret_cast<const Bytef*>(body.data()), body.size()));
  };
  add("IHDR" + number(96) + number(64) + std::string("\x08\2\0\0\0", 5));
  add("acTL" + number(3) + number(0));
  int sequence = 0;
  const auto add_frame = [&](const cv::Mat3b& pixels, int x) {
    add("fcTL" + number(sequence++) + number(pixels.cols) + number(64) + number(x) +
        std::string(10, '\0'));
    std::string rows;
    for (int y = 0; y < 64; ++y)
      (rows += '\0').append(pixels.ptr<char>(y), pixels.cols * pixels.elemSize());
    uLongf size = compressBound(rows.size());
    std::string packed(size, '\0');
    compress(reinterpret_cast<Bytef*>(packed.data()), &size,
             reinterpret_cast<const Bytef*>(rows.data()), rows.size());
    add((sequence == 1 ? "IDAT" : "fdAT" + number(sequence++)) + packed.substr(0, size));
  };
  cv::Mat3b stripes(64, 96, cv::Vec3b());
  for (int y = 0; y < 64; y += 2) stripes.row(y).setTo(cv::Scalar(250, 120, 30));
  add_frame(cv::Mat3b(64, 96, cv::Vec3b()), 0);
  add_frame(stripes.colRange(0, 48), 0);
  add_frame(stripes.colRange(48, 96), 48);
  add("IEND");
  WriteFile(scratch / "a.png", png);
  EXPECT_EQ(MeanDifference(Pixels("a.png"), stripes), 0);
}

TEST_F(Formats, FloatsWithAlphaAreOpaqueAtOne) {
  const vips::VImage light = ToVips(photo).colourspace(VIPS_INTERPRETATION_scRGB);
  EXPECT_LT(MeanDifference(SaveAndDecode(light.bandjoin(1), "a.tif"), photo), 1);
}

TEST_F(Formats, ExifTurnsAPngAndAHeifThatDoesNotTurnItself) {
  cv::Mat3b upright;
  cv::rotate(photo, upright, cv::ROTATE_90_CLOCKWISE);
  for (const char* name : {"a.png", "a.avif", "a.heic"}) {
    if (!SaveIfAble(ToVips(photo), scratch / name)) continue;
    ExifTool(scratch / name, {"-EXIF:Orientation#=6"});
    ASSERT_EQ(Pixels(name).size(), upright.size()) << name;
    EXPECT_LT(MeanDifference(Pixels(name), upright), 4) << name;
  }
}

TEST_F(Formats, PhotoshopsAreRead) {
  std::string psd("8BPS\0\1\0\0\0\0\0\0\0\3\0\0\0\x40\0\0\0\x60\0\x08\0\3", 26);
  psd.append(14, '\0');  // No colour table, resources, layers or compression.
  for (int band = 0; band < 3; ++band) {
    for (const cv::Vec3b& pixel : photo) psd += static_cast<char>(pixel[band]);
  }
  WriteFile(scratch / "a.psd", psd);
  EXPECT_EQ(MeanDifference(Pixels("a.psd"), photo), 0);
}

TEST_F(Formats, PicturesOfOtherKindsAreNamedAndOtherFilesAreNot) {
  const auto kind_of = [&](const char* name, const char* content) {
    WriteFile(scratch / name, content);
    try {
      Pixels(name);
    } catch (const DecodeError& error) {
      return std::optional(error.kind);
    }
    return std::optional<DecodeError::Kind>();
  };
  for (const char* name :
       {"a.tga", "a.XCF", "a.svg", "a.ico", "a.exr", "a.pcx", "a.kra", "a.dds"}) {
    EXPECT_EQ(kind_of(name, "content"), DecodeError::Kind::kBadFile) << name;
  }
  EXPECT_EQ(kind_of("drawing", "gimp xcf v011"), DecodeError::Kind::kBadFile);
  for (const char* name : {"a.txt", "a.mp4", "a.xmp", "a.json", "a.pdf", "README"}) {
    EXPECT_EQ(kind_of(name, "content"), DecodeError::Kind::kNotAPicture) << name;
  }
}

}  // namespace
}  // namespace akin::test
