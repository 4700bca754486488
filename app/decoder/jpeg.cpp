// JPEG goes to libjpeg directly: setting up a libvips pipeline costs more than decoding a small
// photo, and libvips shrinks less while loading a large one.

#include <bit>
#include <cstdio>
#include <span>

// Needs <cstdio> first.
#include <jpeglib.h>

#include "app/decoder/colour.h"
#include "app/decoder/exif.h"
#include "app/decoder/formats.h"

namespace akin::decoder {
namespace {

constexpr int kExifMarker = JPEG_APP0 + 1;
constexpr int kProfileMarker = JPEG_APP0 + 2;

[[noreturn]] void Fail(j_common_ptr reader) {
  std::array<char, JMSG_LENGTH_MAX> message{};
  reader->err->format_message(reader, message.data());
  throw Damaged(message.data());
}

struct Reader : jpeg_decompress_struct {
  Reader() : jpeg_decompress_struct() {
    err = jpeg_std_error(&errors);
    errors.error_exit = Fail;
    errors.emit_message = [](j_common_ptr, int) {};  // Damage is passed over.
    jpeg_create_decompress(this);
  }
  Reader(const Reader&) = delete;
  Reader& operator=(const Reader&) = delete;
  ~Reader() { jpeg_destroy_decompress(this); }

  jpeg_error_mgr errors{};
};

Exif ReadExif(const Reader& reader) {
  for (jpeg_saved_marker_ptr marker = reader.marker_list; marker != nullptr;
       marker = marker->next) {
    const std::string_view block(reinterpret_cast<const char*>(marker->data), marker->data_length);
    if (marker->marker == kExifMarker && block.starts_with(kExifPrefix)) return ParseExif(block);
  }
  return {};
}

std::string ReadProfile(Reader& reader) {
  JOCTET* data = nullptr;
  unsigned size = 0;
  if (jpeg_read_icc_profile(&reader, &data, &size) == FALSE) return {};
  std::string profile(data, data + size);
  std::free(data);
  return profile;
}

// A progressive file is held whole, as coefficients.
std::int64_t WorkingBytes(Reader& reader) {
  if (jpeg_has_multiple_scans(&reader) == FALSE) return 0;
  std::int64_t blocks = 0;
  for (const jpeg_component_info& part : std::span(reader.comp_info, reader.num_components)) {
    blocks += std::int64_t{part.width_in_blocks} * part.height_in_blocks;
  }
  return blocks * static_cast<std::int64_t>(sizeof(JBLOCK));
}

// Rows that do not decode stay grey, as libjpeg leaves those of a file that is cut short.
std::vector<std::uint8_t> ReadRows(Reader& reader) {
  jpeg_start_decompress(&reader);
  const std::size_t stride = std::size_t{reader.output_width} * reader.output_components;
  std::vector<std::uint8_t> pixels(stride * reader.output_height, CENTERJSAMPLE);
  try {
    while (reader.output_scanline < reader.output_height) {
      JSAMPROW row = &pixels[stride * reader.output_scanline];
      jpeg_read_scanlines(&reader, &row, 1);
    }
  } catch (const Failure&) {
    if (reader.output_scanline == 0) throw;
  }
  return pixels;
}

void ConvertColours(Picture& picture, int bands, const std::string& profile) {
  StartVips();
  const VipsInterpretation meaning = bands == 4   ? VIPS_INTERPRETATION_CMYK
                                     : bands == 3 ? VIPS_INTERPRETATION_sRGB
                                                  : VIPS_INTERPRETATION_B_W;
  const vips::VImage image = vips::VImage::new_from_memory(
                                 picture.pixels.data(), picture.pixels.size(), picture.size.width,
                                 picture.size.height, bands, VIPS_FORMAT_UCHAR)
                                 .copy(vips::VImage::option()->set("interpretation", meaning));
  picture.pixels = ToSrgb(WithProfile(image, profile));
}

}  // namespace

Picture DecodeJpeg(std::FILE* stream, const Task& task) {
  Reader reader;
  jpeg_stdio_src(&reader, stream);
  jpeg_save_markers(&reader, kExifMarker, 0xFFFF);
  jpeg_save_markers(&reader, kProfileMarker, 0xFFFF);
  jpeg_read_header(&reader, TRUE);

  const Exif exif = ReadExif(reader);
  const std::string profile = ReadProfile(reader);
  Picture picture{
      .full = {static_cast<int>(reader.image_width), static_cast<int>(reader.image_height)},
      .orientation = exif.orientation,
      .taken = exif.taken};
  reader.scale_num = 1;
  reader.scale_denom = std::bit_floor<unsigned>(std::min(8, task.Shrink(picture.full)));
  task.Admit(picture.full, WorkingBytes(reader), static_cast<int>(reader.scale_denom));

  const bool cmyk = reader.out_color_space == JCS_CMYK;
  if (!cmyk && profile.empty()) reader.out_color_space = JCS_RGB;
  picture.pixels = ReadRows(reader);
  picture.size = {static_cast<int>(reader.output_width), static_cast<int>(reader.output_height)};
  if (cmyk) {  // JPEG files store ink inverted, as Photoshop does.
    for (std::uint8_t& ink : picture.pixels) ink = MAXJSAMPLE - ink;
  }
  if (cmyk || !profile.empty()) ConvertColours(picture, reader.output_components, profile);
  return picture;
}

}  // namespace akin::decoder
