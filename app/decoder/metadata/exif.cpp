#include <cmath>
#include <exiv2/convert.hpp>
#include <exiv2/easyaccess.hpp>
#include <ranges>

#include "app/decoder/metadata/dates.h"
#include "app/decoder/metadata/sources.h"
#include "app/decoder/metadata/tags.h"

namespace akin::decoder {
namespace {

// Windows writes its own tags as UTF-16.
std::string WindowsText(const Exiv2::ExifData& exif, const char* key) {
  const Exiv2::Exifdatum* tag = FindTag(exif, key);
  if (tag == nullptr) return {};
  std::string bytes(tag->size(), '\0');
  tag->copy(reinterpret_cast<Exiv2::byte*>(bytes.data()), Exiv2::littleEndian);
  return Exiv2::convertStringCharset(bytes, "UCS-2LE", "UTF-8") ? CleanText(bytes) : "";
}

// Like IPTC's text it names no encoding, so it takes the same way through Exiv2.
std::string Description(const Exiv2::ExifData& exif) {
  const Exiv2::Exifdatum* tag = FindTag(exif, "Exif.Image.ImageDescription");
  if (tag == nullptr || CleanText(tag->toString()).empty()) return {};
  Exiv2::IptcData iptc;
  iptc["Iptc.Application2.Caption"] = tag->toString();
  return FromIptc(iptc).caption;
}

// Degrees, minutes and seconds, of which unused ones may be 0/0.
double ExifCoordinate(const Exiv2::ExifData& exif, const std::string& key) {
  double degrees = TagNumber(exif, key.c_str());
  for (const int part : {1, 2}) {
    degrees += IfPositive(TagNumber(exif, key.c_str(), part)).value_or(0) / std::pow(60, part);
  }
  const std::string side = TagText(exif, (key + "Ref").c_str());
  return side.starts_with('S') || side.starts_with('W') ? -degrees : degrees;
}

// Older cameras name their lens only by a number in the maker's notes, which Exiv2 looks up.
std::string Lens(const Exiv2::ExifData& exif) {
  std::string name = TagText(exif, "Exif.Photo.LensModel");
  if (name.empty() && FindTag(exif, "Exif.Photo.MakerNote") != nullptr) {
    if (const auto tag = Exiv2::lensName(exif); tag != exif.end()) name = tag->print(&exif);
    if (name.find("mm") == std::string::npos) return {};  // A number that it does not know.
  }
  return name.starts_with("--") ? "" : CleanText(name);
}

}  // namespace

SourceMetadata FromExif(const Exiv2::ExifData& exif) {
  SourceMetadata found;
  if (exif.empty()) return found;
  // RAW files may have these tags in their first directory instead.
  const auto key = [&](const std::string& name) {
    const std::string usual = "Exif.Photo." + name;
    return FindTag(exif, usual.c_str()) != nullptr ? usual : "Exif.Image." + name;
  };
  const auto number = [&](const char* name) { return TagNumber(exif, key(name).c_str()); };
  found.taken = ParseDate(TagText(exif, key("DateTimeOriginal").c_str()));
  found.digitised = ParseDate(TagText(exif, "Exif.Photo.DateTimeDigitized"));
  found.modified = ParseDate(TagText(exif, "Exif.Image.DateTime"));

  const std::string keywords = WindowsText(exif, "Exif.Image.XPKeywords");
  for (const auto keyword : std::views::split(keywords, ';')) {
    found.keywords.emplace_back(keyword.begin(), keyword.end());
  }
  found.rating = ValidRating(TagNumber(exif, "Exif.Image.Rating"));
  found.title = WindowsText(exif, "Exif.Image.XPTitle");
  found.caption = Description(exif);
  if (found.caption.empty()) found.caption = WindowsText(exif, "Exif.Image.XPComment");

  found.camera = CameraName(TagText(exif, "Exif.Image.Make"), TagText(exif, "Exif.Image.Model"));
  if (found.camera.find(found.caption) != std::string::npos) found.caption = {};  // A placeholder.
  found.lens = Lens(exif);
  found.exposure_seconds = IfPositive(number("ExposureTime"));
  found.f_number = IfPositive(number("FNumber"));
  found.focal_length_mm = IfPositive(number("FocalLength"));
  found.iso = ValidIso(number("ISOSpeedRatings"));
  if (!found.iso || found.iso == UINT16_MAX) {  // Beyond 16 bits, or in the maker's notes.
    const auto tag = Exiv2::isoSpeed(exif);
    if (tag != exif.end()) found.iso = ValidIso(std::strtod(tag->print(&exif).c_str(), nullptr));
  }
  found.position = ValidPosition(ExifCoordinate(exif, "Exif.GPSInfo.GPSLatitude"),
                                 ExifCoordinate(exif, "Exif.GPSInfo.GPSLongitude"));
  return found;
}

SourceMetadata FromIptc(const Exiv2::IptcData& iptc) {
  if (iptc.empty()) return {};
  Exiv2::XmpData xmp;
  Exiv2::copyIptcToXmp(iptc, xmp);
  SourceMetadata found = FromXmp(xmp);
  const auto text = [&](const char* key) {
    const auto tag = iptc.findKey(Exiv2::IptcKey(key));
    return tag == iptc.end() ? "" : tag->toString();
  };
  found.taken = ParseDate(text("Iptc.Application2.DateCreated") + 'T' +
                          text("Iptc.Application2.TimeCreated"));
  return found;
}

}  // namespace akin::decoder
