// JPEG goes to libjpeg directly: setting up a libvips pipeline costs more than decoding a small
// photo, and libvips shrinks less while loading a large one.

#include <algorithm>
#include <bit>
#include <cstdio>
#include <span>

// Needs <cstdio> first.
#include <jpeglib.h>

#include "app/decoder/colour.h"
#include "app/decoder/formats.h"
#include "app/decoder/profile.h"

namespace akin::decoder {
namespace {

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

// Without a profile, ink gets libvips's.
std::vector<std::uint8_t> ConvertColours(Picture& picture, bool cmyk, const std::string& profile) {
  std::vector<std::uint8_t>& samples = picture.pixels;
  if (cmyk) {  // JPEG files store ink inverted, as Photoshop does.
    for (std::uint8_t& ink : samples) ink = MAXJSAMPLE - ink;
  }
  const int bands = static_cast<int>(samples.size() / picture.size.Pixels());
  if (auto pixels = ApplyProfile(profile, samples, bands, 1)) return std::move(*pixels);
  if (bands == 3) return std::move(samples);
  StartVips();
  const VipsInterpretation meaning = cmyk ? VIPS_INTERPRETATION_CMYK : VIPS_INTERPRETATION_B_W;
  return ToSrgb(vips::VImage::new_from_memory(samples.data(), samples.size(), picture.size.width,
                                              picture.size.height, bands, VIPS_FORMAT_UCHAR)
                    .copy(vips::VImage::option()->set("interpretation", meaning)),
                {});
}

}  // namespace

Picture DecodeJpeg(std::string_view jpeg, bool adobe_rgb, const Task& task) {
  Reader reader;
  jpeg_mem_src(&reader, reinterpret_cast<const JOCTET*>(jpeg.data()), jpeg.size());
  jpeg_save_markers(&reader, kProfileMarker, 0xFFFF);
  jpeg_read_header(&reader, TRUE);

  std::string profile = ReadProfile(reader);
  if (profile.empty() && adobe_rgb) profile = AdobeRgbProfile();
  Picture picture{
      .full = {static_cast<int>(reader.image_width), static_cast<int>(reader.image_height)}};
  reader.scale_num = 1;
  reader.scale_denom = std::bit_floor<unsigned>(std::min(8, task.Shrink(picture.full)));
  task.Admit(picture.full, WorkingBytes(reader), static_cast<int>(reader.scale_denom));

  const bool cmyk = reader.out_color_space == JCS_CMYK;
  if (!cmyk && profile.empty()) reader.out_color_space = JCS_RGB;
  picture.pixels = ReadRows(reader);
  picture.size = {static_cast<int>(reader.output_width), static_cast<int>(reader.output_height)};
  picture.pixels = ConvertColours(picture, cmyk, profile);
  return picture;
}

}  // namespace akin::decoder
