#pragma once

#include <exiv2/exif.hpp>
#include <exiv2/iptc.hpp>
#include <exiv2/xmp_exiv2.hpp>
#include <optional>
#include <string>

#include "app/decoder/input.h"
#include "app/decoder/sniff.h"
#include "app/decoder/task.h"

namespace akin::decoder {

// The metadata inside a file, as Exiv2 gives it.
struct Tags {
  Exiv2::ExifData exif;
  Exiv2::IptcData iptc;
  Exiv2::XmpData xmp;
};

// Gives what can be read. Damaged metadata is no reason to lose a picture.
Tags ReadTags(const Input& input, Format format);
Exiv2::ExifData ReadJpegExif(std::string_view jpeg);

// Nothing if it is not XMP.
std::optional<Exiv2::XmpData> ParseXmp(std::string_view packet);

// The largest of a RAW file's previews, as a JPEG or TIFF file, and the size of the photo itself.
struct RawPreview {
  std::string bytes;
  Size full;
};
std::optional<RawPreview> LargestPreview(const Input& input);

// Null, empty and NaN for a tag that is missing.
const Exiv2::Exifdatum* FindTag(const Exiv2::ExifData& exif, const char* key);
std::string TagText(const Exiv2::ExifData& exif, const char* key);
double TagNumber(const Exiv2::ExifData& exif, const char* key, int index = 0);

int Orientation(const Exiv2::ExifData& exif);    // 1 to 8.
bool SaysAdobeRgb(const Exiv2::ExifData& exif);  // Cameras say so here, and embed no profile.

}  // namespace akin::decoder
