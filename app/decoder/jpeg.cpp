// JPEG goes to libjpeg directly: setting up a libvips pipeline costs more than decoding a small
// photo, and libvips shrinks less while loading a large one.

#include <algorithm>
#include <bit>
#include <cstdio>
#include <span>

// Needs <cstdio> first.
#include <jpeglib.h>

#include "app/decoder/colour.h"
#include "app/decoder/exif.h"
#include "app/decoder/formats.h"
#include "app/decoder/profile.h"

namespace akin::decoder {
namespace {

constexpr int kExifMarker = JPEG_APP0 + 1;
constexpr int kProfileMarker = JPEG_APP0 + 2;

[[noreturn]] void Fail(j_common_ptr reader) {
  std::array<char, JMSG_LENGTH_MAX> message{};
  reader->err->format_message(reader, message.data());
  throw Damaged(message.data());
}

// libjpeg's quick Huffman decoder runs only with several KB at hand, which its own source, with a
// buffer of 4 KB, mostly lacks.
struct Source : jpeg_source_mgr {
  explicit Source(std::FILE* file) : jpeg_source_mgr(), stream(file) {
    init_source = term_source = [](j_decompress_ptr) {};
    fill_input_buffer = Fill;
    skip_input_data = Skip;
    resync_to_restart = jpeg_resync_to_restart;
  }

  static boolean Fill(j_decompress_ptr reader) {
    static std::array<JOCTET, 1 << 17> buffer;
    static constexpr std::array<JOCTET, 2> kEnd = {0xFF, JPEG_EOI};
    const std::size_t count =
        std::fread(buffer.data(), 1, buffer.size(), static_cast<Source*>(reader->src)->stream);
    reader->src->next_input_byte = count > 0 ? buffer.data() : kEnd.data();
    reader->src->bytes_in_buffer = count > 0 ? count : kEnd.size();
    return TRUE;
  }

  static void Skip(j_decompress_ptr reader, long count) {
    auto& source = *static_cast<Source*>(reader->src);
    const long at_hand = std::clamp<long>(count, 0, source.bytes_in_buffer);
    source.next_input_byte += at_hand;
    source.bytes_in_buffer -= at_hand;
    if (count > at_hand) std::fseek(source.stream, count - at_hand, SEEK_CUR);
  }

  std::FILE* stream;
};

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

Picture DecodeJpeg(std::FILE* stream, const Task& task, bool adobe_rgb) {
  Source source(stream);
  Reader reader;
  reader.src = &source;
  jpeg_save_markers(&reader, kExifMarker, 0xFFFF);
  jpeg_save_markers(&reader, kProfileMarker, 0xFFFF);
  jpeg_read_header(&reader, TRUE);

  const Exif exif = ReadExif(reader);
  std::string profile = ReadProfile(reader);
  if (profile.empty() && (adobe_rgb || exif.adobe_rgb)) profile = AdobeRgbProfile();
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
  picture.pixels = ConvertColours(picture, cmyk, profile);
  return picture;
}

}  // namespace akin::decoder
