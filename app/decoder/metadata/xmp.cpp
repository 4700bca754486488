#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <set>

#include "app/decoder/metadata/dates.h"
#include "app/decoder/metadata/sources.h"

namespace akin::decoder {
namespace {

// XMP's values by Exiv2's keys, without the "Xmp." that they start with.
class Properties {
 public:
  explicit Properties(const Exiv2::XmpData& xmp) {
    for (const Exiv2::Xmpdatum& datum : xmp) values_[datum.key().substr(4)] = &datum.value();
  }

  bool Has(const std::string& key) const { return values_.contains(key); }

  // A single value counts as a list of one. Of translations, only the default one is given.
  std::vector<std::string> List(const std::string& key) const {
    const auto found = values_.find(key);
    if (found == values_.end()) return {};
    if (const auto* languages = dynamic_cast<const Exiv2::LangAltValue*>(found->second)) {
      if (languages->value_.empty()) return {};
      const auto usual = languages->value_.find("x-default");
      return {CleanText(
          (usual != languages->value_.end() ? usual : languages->value_.begin())->second)};
    }
    const auto* array = dynamic_cast<const Exiv2::XmpArrayValue*>(found->second);
    if (array == nullptr) {
      const auto* text = dynamic_cast<const Exiv2::XmpTextValue*>(found->second);
      return {text != nullptr ? CleanText(text->value_) : ""};
    }
    std::vector<std::string> items(array->count());
    for (int i = 0; i < std::ssize(items); ++i) items[i] = CleanText(array->toString(i));
    return items;
  }

  // Of the first key that has any.
  std::string Text(std::initializer_list<std::string> keys) const {
    for (const std::string& key : keys) {
      const std::vector<std::string> items = List(key);
      if (!items.empty() && !items.front().empty()) return items.front();
    }
    return {};
  }

  // Also from a fraction, such as 1/250. NaN if there is none.
  double Number(std::initializer_list<std::string> keys) const {
    const std::string text = Text(keys);
    char* end = nullptr;
    const double value = std::strtod(text.c_str(), &end);
    if (end == text.c_str()) return NAN;
    return *end == '/' ? value / std::strtod(end + 1, nullptr) : value;
  }

 private:
  std::map<std::string, const Exiv2::Value*> values_;
};

// The numbers of "0.1, 0.2, 0.3". Those that are missing are 0.
std::array<double, 4> CommaSeparated(const std::string& text) {
  std::array<double, 4> numbers{};
  const char* next = text.c_str();
  for (double& number : numbers) {
    char* end = nullptr;
    number = std::strtod(next, &end);
    if (*end != ',') break;
    next = end + 1;
  }
  return numbers;
}

// "48,51.5N" or "48,51,30N".
double XmpCoordinate(const std::string& text) {
  if (text.empty()) return NAN;
  const std::array<double, 4> parts = CommaSeparated(text);
  const double degrees = parts[0] + parts[1] / 60 + parts[2] / 3600;
  return text.ends_with('S') || text.ends_with('W') ? -degrees : degrees;
}

// darktable and Lightroom change their own two lists, and carry the others along as they were.
// Immich changes digiKam's list alone, through ExifTool, which signs what it writes.
bool HasStaleLists(const Exiv2::XmpData& xmp) {
  const auto is_development = [](const Exiv2::Xmpdatum& datum) {
    return datum.groupName() == "darktable" || datum.groupName() == "crs";
  };
  return std::ranges::any_of(xmp, is_development) && !xmp.xmpPacket().contains("Image::ExifTool");
}

void ReadKeywords(const Properties& xmp, bool has_stale_lists, SourceMetadata& found) {
  const auto list = [&](const std::string& key) {
    found.states_keywords |= xmp.Has(key);
    const bool stale = has_stale_lists && key != "dc.subject" && key != "lr.hierarchicalSubject";
    return stale ? std::vector<std::string>() : xmp.List(key);
  };
  const auto with = [](std::string path, char from, char to) {
    std::ranges::replace(path, from, to);
    return path;
  };
  found.keywords = list("dc.subject");
  std::set<std::string> slashed(found.keywords.begin(), found.keywords.end());
  for (const char* key : {"lr.hierarchicalSubject", "mediapro.CatalogSets"}) {
    for (const std::string& path : list(key)) {
      found.keywords.push_back(path);
      slashed.insert(with(path, kKeywordSeparator, '/'));
    }
  }
  // These lists cannot tell "AC/DC" from a path, so the others decide where they have it too.
  for (const char* key : {"digiKam.TagsList", "MicrosoftPhoto.LastKeywordXMP"}) {
    for (const std::string& path : list(key)) {
      if (!slashed.contains(path)) found.keywords.push_back(with(path, '/', kKeywordSeparator));
    }
  }
}

std::string ColourLabel(const Properties& xmp) {
  const auto numbered = [&](const char* key, std::initializer_list<const char*> names) {
    const double number = xmp.Number({key});
    const bool known = number >= 0 && number < static_cast<double>(names.size());
    return std::string(known ? names.begin()[static_cast<int>(number)] : "");
  };
  std::string label = xmp.Text({"xmp.Label"});
  if (label.empty()) {
    label = numbered("darktable.colorlabels", {"Red", "Yellow", "Green", "Blue", "Purple"});
  }
  if (!label.empty()) return label;
  return numbered("digiKam.ColorLabel", {"", "Red", "Orange", "Yellow", "Green", "Blue", "Purple",
                                         "Grey", "Black", "White"});
}

// Regions of the Metadata Working Group give their centre, and Microsoft's their corner.
std::vector<Person> People(const Properties& xmp) {
  std::vector<Person> people;
  const auto add = [&](std::string name, const Area& box) {
    const bool valid = box.width > 0 && box.height > 0 && box.width <= 1 && box.height <= 1 &&
                       std::abs(box.x) < 1 && std::abs(box.y) < 1;
    if (!name.empty())
      people.push_back({std::move(name), valid ? std::optional(box) : std::nullopt});
  };
  const auto items = [&](const char* list) {
    std::vector<std::string> keys;
    while (xmp.Has(fmt::format("{}[{}]", list, keys.size() + 1))) {
      keys.push_back(fmt::format("{}[{}]/", list, keys.size() + 1));
    }
    return keys;
  };
  for (const std::string& region : items("mwg-rs.Regions/mwg-rs:RegionList")) {
    const std::string type = xmp.Text({region + "mwg-rs:Type"});
    if (!type.empty() && type != "Face") continue;
    const auto area = [&](const char* side) {
      return static_cast<float>(xmp.Number({region + "mwg-rs:Area/stArea:" += side}));
    };
    add(xmp.Text({region + "mwg-rs:Name"}),
        {area("x") - area("w") / 2, area("y") - area("h") / 2, area("w"), area("h")});
  }
  for (const std::string& region : items("MP.RegionInfo/MPRI:Regions")) {
    const auto [x, y, width, height] = CommaSeparated(xmp.Text({region + "MPReg:Rectangle"}));
    add(xmp.Text({region + "MPReg:PersonDisplayName"}),
        {static_cast<float>(x), static_cast<float>(y), static_cast<float>(width),
         static_cast<float>(height)});
  }
  for (const char* key : {"iptcExt.PersonInImage", "Iptc4xmpExt.PersonInImage"}) {
    for (const std::string& name : xmp.List(key)) add(name, {.width = 0});
  }
  return people;
}

}  // namespace

SourceMetadata FromXmp(const Exiv2::XmpData& xmp) {
  SourceMetadata found;
  if (xmp.empty()) return found;
  const Properties properties(xmp);
  found.taken = ParseDate(properties.Text({"exif.DateTimeOriginal"}));
  if (!found.taken) found.taken = ParseDate(properties.Text({"photoshop.DateCreated"}));
  found.digitised = ParseDate(properties.Text({"xmp.CreateDate", "exif.DateTimeDigitized"}));
  if (!found.digitised) found.digitised = ParseDate(properties.Text({"dc.date"}));
  found.modified = ParseDate(properties.Text({"xmp.ModifyDate"}));

  ReadKeywords(properties, HasStaleLists(xmp), found);
  found.rating = ValidRating(properties.Number({"xmp.Rating"}));
  if (const double percent = properties.Number({"MicrosoftPhoto.Rating"}); !found.rating) {
    found.rating = ValidRating(percent == 0 ? 0 : 1 + percent / 25);  // 1, 25, 50, 75 and 99.
  }
  found.colour_label = ColourLabel(properties);
  found.title = properties.Text({"dc.title", "photoshop.Headline"});
  found.caption = properties.Text({"dc.description", "tiff.ImageDescription"});
  // What cameras write where there is no caption.
  if (found.caption.ends_with("DIGITAL CAMERA") || found.caption == "SONY DSC") found.caption = {};
  found.people = People(properties);

  found.camera = CameraName(properties.Text({"tiff.Make"}), properties.Text({"tiff.Model"}));
  found.lens = properties.Text({"exifEX.LensModel", "aux.Lens"});
  found.exposure_seconds = IfPositive(properties.Number({"exif.ExposureTime"}));
  found.f_number = IfPositive(properties.Number({"exif.FNumber"}));
  found.focal_length_mm = IfPositive(properties.Number({"exif.FocalLength"}));
  found.iso =
      ValidIso(properties.Number({"exifEX.PhotographicSensitivity", "exif.ISOSpeedRatings"}));
  found.position = ValidPosition(XmpCoordinate(properties.Text({"exif.GPSLatitude"})),
                                 XmpCoordinate(properties.Text({"exif.GPSLongitude"})));
  return found;
}

}  // namespace akin::decoder
