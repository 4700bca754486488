#include <fmt/core.h>
#include <libheif/heif.h>

#include <cstring>
#include <utility>

#include "app/decoder/colour.h"
#include "app/decoder/exif.h"
#include "app/decoder/formats.h"
#include "app/decoder/tiff_tags.h"

namespace akin::decoder {
namespace {

using vips::VImage;

// Reading through our own stream keeps file names out of libvips, which parses them for options,
// and lets Input see a failed read.
vips::VSource SourceOf(const Input& input) {
  std::fseek(input.Stream(), 0, SEEK_SET);
  VipsSourceCustom* source = vips_source_custom_new();
  const auto read = +[](VipsSourceCustom*, void* data, gint64 size, std::FILE* stream) -> gint64 {
    return static_cast<gint64>(std::fread(data, 1, size, stream));
  };
  const auto seek = +[](VipsSourceCustom*, gint64 offset, int whence, std::FILE* stream) -> gint64 {
    return fseeko(stream, offset, whence) == 0 ? ftello(stream) : -1;
  };
  g_signal_connect(source, "read", G_CALLBACK(read), input.Stream());
  g_signal_connect(source, "seek", G_CALLBACK(seek), input.Stream());
  return {VIPS_SOURCE(source)};
}

vips::VOption* Strict() {
  return VImage::option()
      ->set("access", VIPS_ACCESS_SEQUENTIAL)
      ->set("fail_on", VIPS_FAIL_ON_ERROR);
}

// ImageMagick decodes a file as it opens it, so the limits are checked here first.
VImage LoadBmp(const Input& input, const Task& task) {
  const std::string header = input.Read(0, 26);
  const auto number = [&](std::size_t at, int bytes) {
    std::uint32_t value = 0;
    while (bytes-- > 0) value = value << 8 | static_cast<std::uint8_t>(header[at + bytes]);
    return static_cast<int>(std::min(value, -value) & INT_MAX);  // Negative heights run downwards.
  };
  if (header.size() < 26) throw Damaged("its header is cut short");
  const bool old = number(14, 4) == 12;
  const Size size = old ? Size{number(18, 2), number(20, 2)} : Size{number(18, 4), number(22, 4)};
  task.Admit(size, 12 * std::min(size.Pixels(), protocol::kMaxPixels) + 2 * input.Size(),
             task.Shrink(size));
  const std::string bytes = input.Read(0, input.Size());
  const std::unique_ptr<VipsArea, decltype(&vips_area_unref)> blob(
      VIPS_AREA(vips_blob_copy(bytes.data(), bytes.size())), vips_area_unref);
  return VImage::magickload_buffer(reinterpret_cast<VipsBlob*>(blob.get()), Strict());
}

// Reads the header; pixels are decoded when they are used.
VImage Load(const Input& input, Format format, const Task& task) {
  switch (format) {
    case Format::kPng:
      return VImage::pngload_source(SourceOf(input), Strict());
    case Format::kWebp:
      return VImage::webpload_source(SourceOf(input), Strict());
    case Format::kGif:
      return VImage::gifload_source(SourceOf(input), Strict());
    case Format::kHeif:
      return VImage::heifload_source(SourceOf(input), Strict());
    case Format::kJpegXl:
      return VImage::jxlload_source(SourceOf(input), Strict());
    case Format::kJpeg2000:
      return VImage::jp2kload_source(SourceOf(input), Strict());
    case Format::kPnm:
      return VImage::ppmload_source(SourceOf(input), Strict());
    case Format::kBmp:
      return LoadBmp(input, task);
    default:
      return VImage::tiffload_source(SourceOf(input), Strict());
  }
}

// An upper estimate of what the format's library holds while it decodes.
std::int64_t WorkingBytes(const VImage& image, Format format, std::int64_t file_size) {
  const std::int64_t line = VIPS_IMAGE_SIZEOF_LINE(image.get_image());
  const std::int64_t whole = line * image.height();
  const std::int64_t strips = line * std::min(image.height(), 1500);
  switch (format) {
    case Format::kPng:
      return strips + (image.get_typeof("interlaced") != 0 ? whole : 0);
    case Format::kTiff:  // It may be one compressed strip, which is read whole.
      return strips + std::min<std::int64_t>(file_size, 800'000'000);
    case Format::kPnm:
      return strips + file_size;
    case Format::kBmp:
      return 0;  // Already admitted.
    case Format::kJpegXl:
    case Format::kJpeg2000:
      return 7 * whole + file_size;
    default:
      return 3 * whole + file_size;
  }
}

// Phones store a small copy, which decodes fifty times faster than the picture.
VImage PreferHeifPreview(const VImage& image, const Input& input, const Task& task) {
  try {
    const VImage preview =
        VImage::heifload_source(SourceOf(input), Strict()->set("thumbnail", true));
    const double scale = static_cast<double>(preview.width()) / image.width();
    if (scale < 1 && std::max(preview.width(), preview.height()) >= task.longest_side &&
        std::abs(preview.height() - scale * image.height()) < 2 &&
        preview.bands() == image.bands()) {
      return preview.copy_memory();
    }
  } catch (const vips::VError&) {
    vips_error_clear();
  }
  return Load(input, Format::kHeif, task);  // Anew, since the stream has moved.
}

// A HEIF file is a row of boxes, each starting with its size. 1 says that a longer number follows.
bool EndsInsideABox(const Input& input) {
  const auto number = [&](std::int64_t at, int bytes) {
    std::uint64_t value = 0;
    for (const std::uint8_t byte : input.Read(at, bytes)) value = value << 8 | byte;
    return value;
  };
  for (std::int64_t at = 0;;) {
    const std::uint64_t size = number(at, 4) == 1 ? number(at + 8, 8) : number(at, 4);
    if (size == 0) return false;
    if (std::cmp_greater(size, input.Size() - at)) return true;
    at += static_cast<std::int64_t>(size);
  }
}

VImage WithoutSelections(const VImage& image, const TiffTags& tags) {
  const int colours = image.bands() - tags.extra_bands;
  if (tags.extra_bands == 0 || colours < 1) return image;
  const VImage colour = image.extract_band(0, VImage::option()->set("n", colours));
  return tags.alpha >= 0 ? colour.bandjoin(image[colours + tags.alpha]) : colour;
}

// By TIFF's default coefficients, which are JPEG's.
VImage FromYCbCr(const VImage& image) {
  const VImage matrix =
      VImage::new_matrixv(3, 3, 1.0, 0.0, 1.402, 1.0, -0.344136, -0.714136, 1.0, 1.772, 0.0);
  return ((image - std::vector{0.0, 128.0, 128.0}).recomb(matrix) + 0.5).cast(VIPS_FORMAT_UCHAR);
}

VImage LayOnWhite(const VImage& image) {
  if (!image.has_alpha()) return image;
  const double full = image.format() == VIPS_FORMAT_USHORT ? 65535 : 255;
  const double white = image.interpretation() == VIPS_INTERPRETATION_CMYK ? 0 : full;
  return image.flatten(
      VImage::option()->set("background", std::vector{white})->set("max_alpha", full));
}

std::string Blob(const VImage& image, const char* name) {
  if (image.get_typeof(name) == 0) return {};
  std::size_t size = 0;
  const auto* data = static_cast<const char*>(image.get_blob(name, &size));
  return {data, size};
}

Picture DecodeOrThrow(const Input& input, Format format, const Task& task) {
  VImage image = Load(input, format, task);
  Picture picture{.full = {image.width(), image.height()}};
  const Exif exif = ParseExif(Blob(image, VIPS_META_EXIF_NAME));
  const TiffTags tiff = format == Format::kTiff ? ReadTiffTags(input) : TiffTags();
  picture.taken = format == Format::kTiff ? tiff.taken : exif.taken;
  std::string profile = Blob(image, VIPS_META_ICC_NAME);
  if (format == Format::kHeif) {  // libheif turns the picture itself.
    if (profile.empty()) profile = ProfileFromColourCodes(input);
    if (picture.full.Pixels() <= protocol::kMaxPixels)
      image = PreferHeifPreview(image, input, task);
  } else {
    picture.orientation = vips_image_get_orientation(image.get_image());
  }
  const Size loaded = {image.width(), image.height()};
  const int shrink = task.Shrink(loaded);
  task.Admit(loaded, WorkingBytes(image, format, input.Size()), shrink);

  image = WithoutSelections(image, tiff);
  if (tiff.ycbcr && image.bands() == 3) image = FromYCbCr(image);
  image = LayOnWhite(ToUsualDepth(image, format == Format::kTiff && !profile.empty()));
  if (shrink > 1) {
    image = image.shrinkv(std::min(shrink, loaded.height)).shrinkh(std::min(shrink, loaded.width));
  }
  picture.size = {image.width(), image.height()};
  picture.pixels = ToSrgb(image, profile);
  return picture;
}

}  // namespace

Picture DecodeWithVips(const Input& input, Format format, const Task& task) {
  StartVips();
  try {
    return DecodeOrThrow(input, format, task);
  } catch (const vips::VError& error) {
    if (format != Format::kHeif) throw Damaged(error.what());
    if (EndsInsideABox(input)) throw Damaged("it is cut short");
    throw Failure{protocol::Status::kBadFile,
                  fmt::format("This system's libheif {} cannot read it. If other programs open it, "
                              "install libheif 1.18 or later (1.20 for animations) with its "
                              "libde265 and dav1d plugins, then retry the skipped files.",
                              heif_get_version())};
  }
}

}  // namespace akin::decoder
