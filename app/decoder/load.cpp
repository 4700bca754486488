#include "app/decoder/load.h"

#include <cctype>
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

std::uint32_t LittleEndian(std::string_view bytes, std::size_t at, std::size_t count) {
  std::uint32_t value = 0;
  while (count-- > 0) value = value << 8 | static_cast<std::uint8_t>(bytes[at + count]);
  return value;
}

Size BmpSize(std::string_view header) {
  const auto number = [&](std::size_t at, std::size_t count) {
    const std::uint32_t value = LittleEndian(header, at, count);
    return static_cast<int>(std::min(value, -value) & INT_MAX);  // Negative heights run downwards.
  };
  const bool old = number(14, 4) == 12;
  return old ? Size{number(18, 2), number(20, 2)} : Size{number(18, 4), number(22, 4)};
}

// 16 bits a pixel, with a mask for each colour, and none for alpha.
bool IsMaskedBmp(std::string_view bytes) {
  constexpr std::uint32_t kBitFields = 3;
  return bytes.size() >= 70 && LittleEndian(bytes, 14, 4) >= 40 &&
         LittleEndian(bytes, 28, 2) == 16 && LittleEndian(bytes, 30, 4) == kBitFields &&
         (LittleEndian(bytes, 14, 4) < 56 || LittleEndian(bytes, 66, 4) == 0);
}

// Debian 13's ImageMagick gives these wrong colours.
VImage LoadMaskedBmp(std::string_view bytes, Size size) {
  const int row = (size.width + 1) / 2 * 2;
  const std::size_t start = LittleEndian(bytes, 10, 4);
  const std::size_t length = std::size_t{2} * row * size.height;
  if (start + length > bytes.size()) throw Damaged("it is cut short");
  const VImage words = VImage(vips_image_new_from_memory_copy(&bytes[start], length, row,
                                                              size.height, 1, VIPS_FORMAT_USHORT))
                           .crop(0, 0, size.width, size.height);
  const auto colour = [&](std::size_t at) {
    const double mask = LittleEndian(bytes, at, 2);
    return ((words & mask) * (UINT8_MAX / std::max(mask, 1.0)) + 0.5).cast(VIPS_FORMAT_UCHAR);
  };
  const VImage image = VImage::bandjoin({colour(54), colour(58), colour(62)})
                           .copy(VImage::option()->set("interpretation", VIPS_INTERPRETATION_sRGB));
  return LittleEndian(bytes, 22, 4) > INT_MAX ? image : image.flipver();
}

// Newer libvips loses the samples of a text file that stand on the last line of its header, so that
// line is ended there.
VImage LoadPnm(const Input& input) {
  const std::string_view bytes = input.Bytes();
  if (bytes.size() < 2 || bytes[1] < '1' || bytes[1] > '3') {
    return VImage::ppmload_source(SourceOf(input), Strict());
  }
  constexpr std::string_view kDigits = "0123456789";
  std::size_t at = 2;
  for (int numbers = bytes[1] == '1' ? 2 : 3; numbers > 0 && at < bytes.size();) {
    const bool number = kDigits.contains(bytes[at]);
    numbers -= number ? 1 : 0;
    at = number             ? bytes.find_first_not_of(kDigits, at)
         : bytes[at] == '#' ? bytes.find('\n', at)
                            : at + 1;
  }
  if (at < bytes.size() && std::isblank(static_cast<unsigned char>(bytes[at])) != 0) {
    input.Overlay(bytes.substr(at, 1), "\n");
  }
  return VImage::ppmload_source(SourceOf(bytes), Strict());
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
  if (format == Format::kBmp && IsMaskedBmp(bytes)) return LoadMaskedBmp(bytes, size);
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
      return LoadPnm(input);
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
