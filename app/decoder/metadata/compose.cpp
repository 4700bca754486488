#include "app/decoder/metadata/compose.h"

#include <fmt/chrono.h>

#include <algorithm>
#include <cmath>
#include <exiv2/exiv2.hpp>
#include <map>

#include "app/decoder/metadata/keyword_lists.h"
#include "app/decoder/metadata/merge.h"
#include "app/decoder/metadata/sources.h"

namespace akin::decoder {
namespace {

constexpr auto kRatingKey = "Xmp.xmp.Rating";

KeywordSet Edited(const std::vector<std::string>& keywords, const TagRequest& request) {
  KeywordSet edited(keywords.begin(), keywords.end());
  for (const std::string& keyword : request.removed) edited.erase(keyword);
  edited.insert(request.added.begin(), request.added.end());
  std::erase_if(edited, [](const std::string& keyword) { return Levels(keyword).empty(); });
  return edited;
}

// Makes `xmp` list exactly these.
void SetKeywords(Exiv2::XmpData& xmp, const KeywordSet& keywords) {
  const SourceMetadata own = FromXmp(xmp);
  KeywordSet removed;
  for (const std::string& keyword : MergeKeywords({&own})) {
    if (!keywords.contains(keyword)) removed.insert(keyword);
  }
  EditKeywordLists(xmp, keywords, removed);
}

std::multimap<std::string, std::string> OtherProperties(const Exiv2::XmpData& xmp) {
  std::multimap<std::string, std::string> properties;
  for (const Exiv2::Xmpdatum& datum : xmp) {
    if (!IsKeywordList(datum.key()) && datum.key() != kRatingKey) {
      properties.emplace(datum.key(), datum.toString());
    }
  }
  return properties;
}

// The toolkit takes any XML for XMP that says nothing.
Exiv2::XmpData ParseSidecar(const std::string& text) {
  const bool blank = text.find_first_not_of(" \t\r\n") == std::string::npos;
  const std::optional<Exiv2::XmpData> xmp = ParseXmp(blank ? "" : text);
  if (xmp && (blank || !xmp->empty() || text.find("rdf:RDF") != std::string::npos)) return *xmp;
  throw Failure{protocol::Status::kBadFile, "It cannot be read as XMP, and was left as it is."};
}

std::string SidecarText(const Exiv2::XmpData& xmp) {
  std::string text;
  Exiv2::XmpParser::encode(
      text, xmp, Exiv2::XmpParser::useCompactFormat | Exiv2::XmpParser::omitPacketWrapper);
  return "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n" + text;
}

// A sidecar's keywords and stars replace the file's, so one that has none starts from those.
std::string ComposeSidecar(const Metadata& picture, const TagRequest& request) {
  Exiv2::XmpData xmp = ParseSidecar(request.content);
  const auto others = OtherProperties(xmp);
  const SourceMetadata own = FromXmp(xmp);
  const auto before = own.states_keywords ? MergeKeywords({&own}) : picture.keywords;
  const KeywordSet keywords = Edited(before, request);
  const std::optional<int> rated = own.rating ? own.rating : picture.rating;
  const bool new_keywords = !std::ranges::equal(before, keywords);
  const bool new_rating = request.rating && *request.rating != rated.value_or(0);
  if (!new_keywords && !new_rating) return {};
  // Also if only the stars change, since which of the lists count depends on who wrote last.
  if (new_keywords || !keywords.empty()) SetKeywords(xmp, keywords);
  if (new_rating || (rated && !own.rating)) {
    xmp[kRatingKey] = std::to_string(request.rating.value_or(rated.value_or(0)));
  }

  std::string text = SidecarText(xmp);
  const std::optional<Exiv2::XmpData> again = ParseXmp(text);
  if (!again || again->empty() || OtherProperties(*again) != others) {
    throw Failure{protocol::Status::kBadFile,
                  "Not all of it would survive being written again, so it was left as it is."};
  }
  return text;
}

void SetDescription(Exiv2::XmpData& xmp, const Metadata& picture, const TagRequest& request) {
  const SourceMetadata own = FromXmp(xmp);
  if (own.title != picture.title) xmp["Xmp.dc.title"] = "lang=x-default " + picture.title;
  if (own.caption != picture.caption) {
    xmp["Xmp.dc.description"] = "lang=x-default " + picture.caption;
  }
  SetKeywords(xmp, Edited(picture.keywords, request));
  if (const std::optional<int> stars = request.rating ? request.rating : picture.rating) {
    xmp[kRatingKey] = std::to_string(*stars);
  }
}

void SetPosition(Exiv2::ExifData& exif, const GpsPosition& position) {
  const auto set = [&](const std::string& key, double degrees, const char* hemisphere) {
    const auto milliseconds = std::llround(std::abs(degrees) * 3'600'000);
    exif[key] = fmt::format("{}/1 {}/1 {}/1000", milliseconds / 3'600'000,
                            milliseconds / 60'000 % 60, milliseconds % 60'000);
    exif[key + "Ref"] = hemisphere;
  };
  exif["Exif.GPSInfo.GPSVersionID"] = "2 3 0 0";
  set("Exif.GPSInfo.GPSLatitude", position.latitude, position.latitude < 0 ? "S" : "N");
  set("Exif.GPSInfo.GPSLongitude", position.longitude, position.longitude < 0 ? "W" : "E");
}

// Only what is named here goes along, since maker notes and XMP can hold positions too.
void DescribeResized(Exiv2::Image& copy, const Tags& tags, const Metadata& picture,
                     const TagRequest& request) {
  Exiv2::ExifData& exif = copy.exifData();
  for (const char* key :
       {"Exif.Image.Make", "Exif.Image.Model", "Exif.Image.Artist", "Exif.Image.Copyright",
        "Exif.Photo.ExposureTime", "Exif.Photo.FNumber", "Exif.Photo.ISOSpeedRatings",
        "Exif.Photo.FocalLength", "Exif.Photo.LensModel"}) {
    if (const Exiv2::Exifdatum* tag = FindTag(tags.exif, key)) exif.add(*tag);
  }
  for (const Exiv2::Xmpdatum& datum : tags.xmp) {
    if (datum.key() == "Xmp.dc.creator" || datum.key() == "Xmp.dc.rights") {
      copy.xmpData().add(datum);
    }
  }
  exif["Exif.Photo.ColorSpace"] = std::uint16_t{1};  // sRGB.
  if (picture.taken) {
    exif["Exif.Photo.DateTimeOriginal"] = fmt::format(
        "{:%Y:%m:%d %H:%M:%S}", fmt::gmtime(picture.taken->time.time_since_epoch().count()));
  }
  if (request.with_position && picture.position) SetPosition(exif, *picture.position);
  if (request.with_keywords) SetDescription(copy.xmpData(), picture, request);
}

// The older places for keywords would bring back those that were taken off.
void DescribeCopy(Exiv2::Image& copy, const Metadata& picture, const TagRequest& request) {
  const auto erase = [](auto& data, const char* key) {
    for (auto tag = data.begin(); tag != data.end();) {
      tag = tag->key() == key ? data.erase(tag) : std::next(tag);
    }
  };
  erase(copy.iptcData(), "Iptc.Application2.Keywords");
  erase(copy.exifData(), "Exif.Image.XPKeywords");
  erase(copy.exifData(), "Exif.Image.XMLPacket");
  copy.xmpData().usePacket(false);
  SetDescription(copy.xmpData(), picture, request);
}

}  // namespace

std::string ComposeTags(const Input& input, const TagRequest& request) {
  constexpr std::int64_t kLargestCopy = 300'000'000;  // Bytes; it is in memory three times.
  const Format format = Sniff(input);
  const Tags tags = ReadTags(input, format);
  const Metadata picture = GatherMetadata(input, tags);
  if (request.kind == TagRequest::Kind::kSidecar) return ComposeSidecar(picture, request);
  if (request.kind == TagRequest::Kind::kSidecarOfCopy) {
    Exiv2::XmpData xmp = ParseSidecar({});
    SetDescription(xmp, picture, request);
    return SidecarText(xmp);
  }

  const bool resized = request.kind == TagRequest::Kind::kResizedCopy;
  const bool takes_tags = format == Format::kJpeg || format == Format::kPng ||
                          format == Format::kTiff || format == Format::kWebp;
  if (!resized && (!takes_tags || input.Size() > kLargestCopy)) return {};
  // Exiv2 changes a TIFF file in place where it can, so it gets bytes of its own.
  std::string source = resized ? request.content : input.Read(0, input.Size());
  const auto* bytes = reinterpret_cast<const Exiv2::byte*>(source.data());
  const auto copy = Exiv2::ImageFactory::open(bytes, std::ssize(source));
  copy->readMetadata();
  resized ? DescribeResized(*copy, tags, picture, request) : DescribeCopy(*copy, picture, request);
  copy->writeMetadata();
  Exiv2::BasicIo& written = copy->io();
  written.open();
  return {reinterpret_cast<const char*>(written.mmap()), written.size()};
}

}  // namespace akin::decoder
