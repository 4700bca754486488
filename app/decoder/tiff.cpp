#include "app/decoder/tiff.h"

#include <tiffio.h>

#include <memory>

namespace akin::decoder {
namespace {

using TiffFile = std::unique_ptr<TIFF, decltype(&TIFFClose)>;

TiffFile OpenTiff(const Input& input) { return {TIFFOpen(input.Path().c_str(), "r"), TIFFClose}; }

template <typename T>
T Field(const TiffFile& tiff, ttag_t tag, T otherwise = {}) {
  TIFFGetField(tiff.get(), tag, &otherwise);
  return otherwise;
}

std::string_view BlockField(const TiffFile& tiff, ttag_t tag) {
  std::uint32_t size = 0;
  const char* data = nullptr;
  TIFFGetField(tiff.get(), tag, &size, &data);
  return {data, size};
}

}  // namespace

TiffLayout ReadTiffLayout(const Input& input) {
  const TiffFile tiff = OpenTiff(input);
  TiffLayout layout;
  if (!tiff) return layout;
  std::uint16_t count = 0;
  const std::uint16_t* kinds = nullptr;
  TIFFGetField(tiff.get(), TIFFTAG_EXTRASAMPLES, &count, &kinds);
  layout.extra_bands = count;
  for (int band = 0; band < count && layout.alpha < 0; ++band) {
    if (kinds[band] != EXTRASAMPLE_UNSPECIFIED) layout.alpha = band;
  }
  layout.luma_and_chroma = Field<std::uint16_t>(tiff, TIFFTAG_PHOTOMETRIC) == PHOTOMETRIC_YCBCR &&
                           Field<std::uint16_t>(tiff, TIFFTAG_COMPRESSION) != COMPRESSION_JPEG;
  return layout;
}

vips::VImage LoadTiffAsRgb(const Input& input, const Task& task) {
  const TiffFile tiff = OpenTiff(input);
  if (!tiff) throw Damaged("its header cannot be read");
  const Size size = {Field<int>(tiff, TIFFTAG_IMAGEWIDTH), Field<int>(tiff, TIFFTAG_IMAGELENGTH)};
  task.Admit(size, 8 * std::min(size.Pixels(), protocol::kMaxPixels), task.Shrink(size));
  vips::VImage image =
      vips::VImage::black(size.width, size.height, vips::VImage::option()->set("bands", 4))
          .copy(vips::VImage::option()->set("interpretation", VIPS_INTERPRETATION_sRGB))
          .copy_memory();
  // Asked for the orientation that the file has, libtiff leaves the rows as they are.
  const auto orientation = Field<std::uint16_t>(tiff, TIFFTAG_ORIENTATION, ORIENTATION_TOPLEFT);
  auto* pixels = reinterpret_cast<std::uint32_t*>(VIPS_IMAGE_ADDR(image.get_image(), 0, 0));
  if (TIFFReadRGBAImageOriented(tiff.get(), size.width, size.height, pixels, orientation, 1) == 0) {
    throw Damaged("its pixels cannot be read");
  }
  image = image.extract_band(0, vips::VImage::option()->set("n", 3)).copy();
  image.set(VIPS_META_ORIENTATION, orientation);
  if (const std::string_view icc = BlockField(tiff, TIFFTAG_ICCPROFILE); !icc.empty()) {
    vips_image_set_blob_copy(image.get_image(), VIPS_META_ICC_NAME, icc.data(), icc.size());
  }
  return image;
}

BasicTags ReadBasicTiffTags(const Input& input) {
  const TiffFile tiff = OpenTiff(input);
  if (!tiff) return {};
  BasicTags tags{.xmp = std::string(BlockField(tiff, TIFFTAG_XMLPACKET))};
  const auto copy = [&](const char* key, ttag_t tag) { tags.exif[key] = Field(tiff, tag, ""); };
  copy("Exif.Image.Make", TIFFTAG_MAKE);
  copy("Exif.Image.Model", TIFFTAG_MODEL);
  copy("Exif.Image.DateTime", TIFFTAG_DATETIME);
  copy("Exif.Image.ImageDescription", TIFFTAG_IMAGEDESCRIPTION);
  const auto exif = Field<toff_t>(tiff, TIFFTAG_EXIFIFD);
  if (exif != 0 && TIFFReadEXIFDirectory(tiff.get(), exif) != 0) {
    copy("Exif.Photo.DateTimeOriginal", EXIFTAG_DATETIMEORIGINAL);
    copy("Exif.Photo.DateTimeDigitized", EXIFTAG_DATETIMEDIGITIZED);
  }
  return tags;
}

}  // namespace akin::decoder
