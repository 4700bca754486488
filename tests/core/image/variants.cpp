#include "tests/core/image/variants.h"

#include <libheif/heif.h>

#include <opencv2/core.hpp>

#include "tests/support/pictures.h"

namespace akin::test {

using vips::VImage;

VImage ToVips(const cv::Mat& pixels) {
  if (VIPS_INIT("image_tests") != 0) throw vips::VError();
  const VImage image(
      vips_image_new_from_memory_copy(pixels.data, pixels.total() * pixels.channels(), pixels.cols,
                                      pixels.rows, pixels.channels(), VIPS_FORMAT_UCHAR));
  return image.copy(VImage::option()->set("interpretation", pixels.channels() == 3
                                                                ? VIPS_INTERPRETATION_sRGB
                                                                : VIPS_INTERPRETATION_B_W));
}

bool SaveIfAble(const VImage& image, const std::filesystem::path& file) {
  heif_init(nullptr);
  if ((file.extension() == ".avif" && heif_have_encoder_for_format(heif_compression_AV1) == 0) ||
      (file.extension() == ".heic" && heif_have_encoder_for_format(heif_compression_HEVC) == 0)) {
    return false;
  }
  image.write_to_file(file.c_str());
  return true;
}

double MeanDifference(const cv::Mat3b& a, const cv::Mat3b& b) {
  return cv::norm(a, b, cv::NORM_L1) / static_cast<double>(3 * a.total());
}

cv::Mat3b MutedPicture(int seed) {
  cv::Mat3b pixels;
  SyntheticPicture(seed, {600, 400}).convertTo(pixels, CV_8U, 0.5, 70);
  return pixels;
}

std::vector<std::filesystem::path> WriteVariants(const cv::Mat3b& pixels,
                                                 const std::filesystem::path& folder) {
  std::filesystem::create_directories(folder);
  std::vector<std::filesystem::path> files;
  const auto save = [&](const VImage& image, const std::string& name) {
    image.write_to_file((folder / name).c_str());
    files.push_back(folder / name.substr(0, name.find('[')));
  };
  const VImage image = ToVips(pixels);
  for (const char* name : {"plain.png", "interlaced.png[interlace]", "palette.png[palette]",
                           "progressive.jpg[interlace,Q=90]", "lossy.webp[Q=90]", "plain.ppm",
                           "tiled.tif[tile,compression=lzw]", "plain.gif"}) {
    save(image, name);
  }
  save(image.resize(4), "larger.jpg[Q=90]");
  save(image.resize(0.5), "smaller.jpg[Q=90]");

  // What a camera stores for each EXIF orientation from 2 to 8.
  const std::array stored = {
      image.fliphor(), image.rot180(),          image.flipver(), image.rot90().fliphor(),
      image.rot270(),  image.rot90().flipver(), image.rot90()};
  for (int orientation = 2; orientation <= 8; ++orientation) {
    VImage turned = stored[orientation - 2].copy();
    turned.set(VIPS_META_ORIENTATION, orientation);
    save(turned, "turned" + std::to_string(orientation) + ".jpg[Q=90]");
    if (orientation == 6) save(turned, "turned.tif");
  }

  const auto converted = [&](const char* profile, int depth) {
    return image.icc_transform(profile,
                               VImage::option()->set("input_profile", "srgb")->set("depth", depth));
  };
  save(image.colourspace(VIPS_INTERPRETATION_RGB16), "deep.png");
  save(image.colourspace(VIPS_INTERPRETATION_LAB), "lab.tif");
  save(converted("p3", 8), "wide.jpg[Q=95]");
  save(converted("p3", 16), "wide.tif");
  save((converted("p3", 16) / 65535)
           .copy(VImage::option()->set("interpretation", VIPS_INTERPRETATION_scRGB)),
       "wide-floats.tif");
  save(image.colourspace(VIPS_INTERPRETATION_scRGB), "floats.tif");
  save((image * 0x01010101).cast(VIPS_FORMAT_UINT), "deepest.tif");
  save(converted("cmyk", 8), "cmyk.jpg[Q=95]");
  save(converted("cmyk", 8), "cmyk-untagged.jpg[Q=95,strip]");
  save(converted("cmyk", 8), "cmyk.tif");
  return files;
}

}  // namespace akin::test
