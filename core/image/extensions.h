#pragma once

#include <strings.h>

#include <algorithm>
#include <initializer_list>
#include <string_view>

// A file's content decides how it is read. Its extension only says what to expect.
namespace akin {

inline bool HasExtension(std::string_view file,
                         std::initializer_list<std::string_view> extensions) {
  const std::size_t dot = file.rfind('.');
  if (dot == std::string_view::npos) return false;
  file.remove_prefix(dot + 1);
  return std::ranges::any_of(extensions, [&](std::string_view extension) {
    return file.size() == extension.size() &&
           strncasecmp(&file.front(), extension.data(), extension.size()) == 0;
  });
}

inline bool HasRawExtension(std::string_view file) {
  return HasExtension(file, {"3fr", "arw", "cr2", "cr3", "crw", "dcr", "dng", "erf", "fff",
                             "iiq", "kdc", "mef", "mos", "mrw", "nef", "nrw", "orf", "pef",
                             "raf", "raw", "rw2", "rwl", "sr2", "srf", "srw", "x3f"});
}

inline bool HasPictureExtension(std::string_view file) {
  return HasRawExtension(file) ||
         HasExtension(file, {"jpg", "jpeg", "jpe",  "jfif", "png", "webp", "tif", "tiff",
                             "gif", "bmp",  "heic", "heif", "hif", "avif", "jxl", "jp2",
                             "j2k", "psd",  "psb",  "mpo",  "pbm", "pgm",  "ppm", "pnm"});
}

// In compressed formats an edit changes the size or the bytes that the sampled hash covers. In
// uncompressed ones it need not.
inline bool FileHashCoversEdits(std::string_view file) {
  return HasPictureExtension(file) &&
         !HasExtension(file, {"tif", "tiff", "bmp", "psd", "psb", "pbm", "pgm", "ppm", "pnm"});
}

}  // namespace akin
