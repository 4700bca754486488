#include "app/decoder/sniff.h"

#include <gio/gio.h>

#include <array>
#include <filesystem>

#include "app/decoder/task.h"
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
    {"8BPS\0"sv, Format::kPsd},
    {"????ftyphei", Format::kHeif},
    {"????ftyphev", Format::kHeif},
    {"????ftypm?f1", Format::kHeif},
    {"????ftypavi", Format::kHeif},
    {"\xFF\x0A", Format::kJpegXl},
    {"\0\0\0\x0CJXL "sv, Format::kJpegXl},
    {"\0\0\0\x0CjP  "sv, Format::kJpeg2000},
    {"\xFF\x4F\xFF\x51", Format::kJpeg2000},
    {"????ftypcrx ", Format::kRaw},
    {"FUJIFILMCCD-RAW", Format::kRaw},
    {"IIRO", Format::kRaw},
    {"IIU\0"sv, Format::kRaw},
});

// By the desktop's list of file types, which lacks some and files others under applications.
bool IsOtherPicture(const Input& input) {
  if (HasExtension(input.Path(),
                   {"afphoto",   "bpg",      "cin", "clip", "dcm", "dpx", "exr", "fit",
                    "fits",      "flif",     "gpr", "hdr",  "jxr", "kra", "pam", "pfm",
                    "procreate", "pspimage", "qoi", "tga",  "wdp", "xcf"})) {
    return true;
  }
  const std::filesystem::path name = std::filesystem::path(input.Path()).filename();
  const std::string head = input.Read(0, 256);
  gboolean uncertain = FALSE;
  const std::unique_ptr<char, decltype(&g_free)> type(
      name.has_extension()
          ? g_content_type_guess(name.c_str(), nullptr, 0, &uncertain)
          : g_content_type_guess(nullptr, reinterpret_cast<const guchar*>(head.data()), head.size(),
                                 &uncertain),
      g_free);
  return uncertain == FALSE && std::string_view(type.get()).starts_with("image/");
}

}  // namespace

Format Sniff(const Input& input) {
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
  if (HasRawExtension(input.Path()) && input.Size() > 0) return Format::kRaw;
  if (HasPictureExtension(input.Path())) throw UnknownFormat(input.Size());
  if (IsOtherPicture(input)) {
    throw Failure{Status::kBadFile,
                  "Akin does not read this picture format. Save a copy as JPEG, PNG or TIFF."};
  }
  throw Failure{Status::kNotAPicture, UnknownFormat(input.Size()).reason};
}

}  // namespace akin::decoder
