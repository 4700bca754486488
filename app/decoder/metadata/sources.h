#pragma once

#include <exiv2/exif.hpp>
#include <exiv2/iptc.hpp>
#include <exiv2/xmp_exiv2.hpp>
#include <optional>
#include <string>
#include <string_view>

#include "core/image/metadata.h"

// Each of the places that hold metadata, read by itself.
namespace akin::decoder {

struct SourceMetadata : Metadata {
  std::optional<DateTaken> digitised;
  std::optional<DateTaken> modified;
  bool states_keywords = false;  // Also if its list is empty.
};

SourceMetadata FromExif(const Exiv2::ExifData& exif);
SourceMetadata FromIptc(const Exiv2::IptcData& iptc);

// Faces are as XMP has them, in the picture as it is stored.
SourceMetadata FromXmp(const Exiv2::XmpData& xmp);

// Empty if it is not Google Takeout's JSON.
SourceMetadata FromTakeout(std::string_view text);

// Valid UTF-8, up to the first NUL, without white space around it.
std::string CleanText(const std::string& text);

// "NIKON D70" for "NIKON CORPORATION" and "NIKON D70"; "Apple iPhone 4" for "Apple" and "iPhone 4".
std::string CameraName(std::string make, const std::string& model);

// Nothing for values out of range, and for 0, 0, which devices write when they have no fix.
std::optional<GpsPosition> ValidPosition(double latitude, double longitude);
std::optional<double> IfPositive(double value);
std::optional<int> ValidIso(double value);
std::optional<int> ValidRating(double stars);

}  // namespace akin::decoder
