#include "app/decoder/formats.h"

#include <array>

#include "core/image/extensions.h"

namespace akin::decoder {
namespace {

using namespace std::string_view_literals;
using protocol::Status;

struct Magic {
  std::string_view start;  // A question mark stands for any byte.
  Format format;
};

constexpr auto kMagics = std::to_array<Magic>({
    {"\xFF\xD8\xFF", Format::kJpeg},
    {"\x89PNG", Format::kPng},
    {"RIFF????WEBP", Format::kWebp},
    {"II*\0"sv, Format::kTiff},
    {"MM\0*"sv, Format::kTiff},
    {"II+\0"sv, Format::kTiff},
    {"MM\0+"sv, Format::kTiff},
    {"GIF8?a", Format::kGif},
    {"BM?????????????\0\0\0"sv, Format::kBmp},
    {"????ftyphei", Format::kHeif},
    {"????ftyphev", Format::kHeif},
    {"????ftypm?f1", Format::kHeif},
    {"????ftypavi", Format::kHeif},
    {"\xFF\x0A", Format::kJpegXl},
    {"\0\0\0\x0CJXL "sv, Format::kJpegXl},
    {"\0\0\0\x0CjP  "sv, Format::kJpeg2000},
    {"????ftypcrx ", Format::kRaw},
    {"FUJIFILMCCD-RAW", Format::kRaw},
    {"IIRO", Format::kRaw},
    {"IIU\0"sv, Format::kRaw},
});

std::optional<Format> Sniff(const Input& input) {
  const std::string head = input.Read(0, 32);
  for (const auto& [start, format] : kMagics) {
    if (std::ranges::equal(start, std::string_view(head).substr(0, start.size()),
                           [](char wanted, char got) { return wanted == '?' || wanted == got; })) {
      return format;
    }
  }
  // Too many other files start with a P to go by content alone.
  if (head.starts_with('P') && HasExtension(input.Path(), {"pbm", "pgm", "ppm", "pnm"})) {
    return Format::kPnm;
  }
  if (HasRawExtension(input.Path())) return Format::kRaw;
  return std::nullopt;
}

}  // namespace

Picture Decode(const Input& input, const Task& task) {
  const std::optional<Format> format = Sniff(input);
  if (format == Format::kJpeg) return DecodeJpeg(input.Stream(), task);
  if (format == Format::kRaw || format == Format::kTiff) {  // Most RAW files start as TIFF does.
    if (std::optional<Picture> picture = DecodeRaw(input, task)) return std::move(*picture);
  }
  if (format && format != Format::kRaw) return DecodeWithVips(input, *format, task);
  throw Failure{HasPictureExtension(input.Path()) ? Status::kBadFile : Status::kNotAPicture,
                input.Size() == 0 ? "The file is empty."
                                  : "It is not a picture in a format that Akin reads."};
}

}  // namespace akin::decoder
