#include "app/decoder/load.h"

#include <climits>
#include <memory>

#include "app/decoder/animated_png.h"
#include "app/decoder/boxes.h"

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
  return vips::VSource(VIPS_SOURCE(source));
}

vips::VOption* Strict() {
  return VImage::option()
      ->set("access", VIPS_ACCESS_SEQUENTIAL)
      ->set("fail_on", VIPS_FAIL_ON_ERROR);
}

vips::VSource SourceOf(std::string_view bytes) {
  return vips::VSource(vips_source_new_from_memory(bytes.data(), bytes.size()));
}

Size BmpSize(std::string_view header) {
  const auto number = [&](std::size_t at, int bytes) {
    std::uint32_t value = 0;
    while (bytes-- > 0) value = value << 8 | static_cast<std::uint8_t>(header[at + bytes]);
    return static_cast<int>(std::min(value, -value) & INT_MAX);  // Negative heights run downwards.
  };
  const bool old = number(14, 4) == 12;
  return old ? Size{number(18, 2), number(20, 2)} : Size{number(18, 4), number(22, 4)};
}

Size PsdSize(std::string_view header) {
  const auto number = [&](std::size_t at) {
    return static_cast<int>(BigEndian(header, at, 4) & INT_MAX);
  };
  return {number(18), number(14)};
}

// ImageMagick decodes a file as it opens it, so the limits are checked here first.
VImage LoadWithMagick(const Input& input, Format format, const Task& task) {
  const std::string_view bytes = input.Bytes();
  if (bytes.size() < 26) throw Damaged("its header is cut short");
  const Size size = format == Format::kBmp ? BmpSize(bytes) : PsdSize(bytes);
  task.Admit(size, 16 * std::min(size.Pixels(), protocol::kMaxPixels), task.Shrink(size));
  const std::unique_ptr<VipsArea, decltype(&vips_area_unref)> blob(
      VIPS_AREA(vips_blob_new(nullptr, bytes.data(), bytes.size())), vips_area_unref);
  return VImage::magickload_buffer(reinterpret_cast<VipsBlob*>(blob.get()), Strict());
}

}  // namespace

VImage Load(const Input& input, Format format, const Task& task, int frame) {
  switch (format) {
    case Format::kPng:
      if (frame > 0) return LoadPngFrame(input.Bytes(), frame);
      return VImage::pngload_source(SourceOf(input), Strict());
    case Format::kWebp:
      return VImage::webpload_source(SourceOf(input), Strict()->set("page", frame));
    case Format::kGif:
      return VImage::gifload_source(SourceOf(input), Strict()->set("page", frame));
    case Format::kHeif:
      return VImage::heifload_source(SourceOf(input.Bytes()), Strict());
    case Format::kJpegXl:
      return VImage::jxlload_source(SourceOf(input), Strict());
    case Format::kJpeg2000:
      return VImage::jp2kload_source(SourceOf(input), Strict());
    case Format::kPnm:
      return VImage::ppmload_source(SourceOf(input), Strict());
    case Format::kBmp:
    case Format::kPsd:
      return LoadWithMagick(input, format, task);
    default:
      return VImage::tiffload_source(SourceOf(input), Strict());
  }
}

int FrameCount(const VImage& first, const Input& input, Format format) {
  if (format == Format::kPng) return PngFrameCount(input.Bytes());
  const bool animates = format == Format::kGif || format == Format::kWebp;
  return animates ? vips_image_get_n_pages(first.get_image()) : 1;
}

VImage LoadTiffFromMemory(std::string_view tiff) {
  return VImage::tiffload_source(SourceOf(tiff), Strict());
}

VImage PreferHeifPreview(const VImage& image, const Input& input, const Task& task) {
  try {
    const VImage preview =
        VImage::heifload_source(SourceOf(input.Bytes()), Strict()->set("thumbnail", true));
    const double scale = static_cast<double>(preview.width()) / image.width();
    if (scale < 1 && std::max(preview.width(), preview.height()) >= task.longest_side &&
        std::abs(preview.height() - scale * image.height()) < 2 &&
        preview.bands() == image.bands()) {
      return preview.copy_memory();
    }
  } catch (const vips::VError&) {
    vips_error_clear();
  }
  return image;
}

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
    case Format::kPsd:
      return 0;  // Already admitted.
    case Format::kJpegXl:
    case Format::kJpeg2000:
      return 7 * whole + file_size;
    default:
      return 3 * whole + file_size;
  }
}

}  // namespace akin::decoder
