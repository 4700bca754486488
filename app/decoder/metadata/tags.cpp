#include "app/decoder/metadata/tags.h"

#include <brotli/decode.h>

#include <cmath>
#include <exiv2/exiv2.hpp>
#include <utility>

#include "app/decoder/boxes.h"
#include "app/decoder/formats.h"
#include "app/decoder/heif.h"
#include "app/decoder/metadata/sources.h"
#include "app/decoder/tiff.h"

namespace akin::decoder {
namespace {

const Exiv2::byte* AsBytes(std::string_view bytes) {
  return reinterpret_cast<const Exiv2::byte*>(bytes.data());
}

void StartExiv2() {
  [[maybe_unused]] static const bool started = [] {
    Exiv2::LogMsg::setLevel(Exiv2::LogMsg::mute);
#if !EXIV2_TEST_VERSION(0, 28, 3)
    Exiv2::enableBMFF();
#endif
    return Exiv2::XmpParser::initialize();
  }();
}

// From memory, so that Exiv2 takes no name for a URL.
auto OpenWithExiv2(std::string_view file) {
  StartExiv2();
  return Exiv2::ImageFactory::open(AsBytes(file), std::ssize(file));
}

template <typename Step>
void IgnoringDamage(const Step& step) {
  try {
    step();
  } catch (const std::exception&) {
    return;  // What was read before the damage stays.
  }
}

void ReadContainer(std::string_view file, Tags& tags) {
  IgnoringDamage([&] {
    const auto image = OpenWithExiv2(file);
    IgnoringDamage([&] { image->readMetadata(); });
    std::swap(tags.exif, image->exifData());
    std::swap(tags.iptc, image->iptcData());
    std::swap(tags.xmp, image->xmpData());
  });
}

// In HEIF and JPEG XL, four bytes say how much more comes before the TIFF structure.
void ReadBlocks(const MetadataBlocks& blocks, Tags& tags) {
  StartExiv2();
  IgnoringDamage([&] {
    if (blocks.exif.size() < 4) return;
    const auto tiff = std::string_view(blocks.exif).substr(4 + BigEndian(blocks.exif, 0, 4));
    Exiv2::TiffParser::decode(tags.exif, tags.iptc, tags.xmp, AsBytes(tiff), tiff.size());
  });
  if (blocks.xmp.empty()) return;
  if (std::optional<Exiv2::XmpData> xmp = ParseXmp(blocks.xmp)) tags.xmp = *xmp;
}

std::string Unbrotli(std::string_view packed) {
  std::size_t size = kLargestMetadata;
  const auto buffer = std::make_unique_for_overwrite<std::uint8_t[]>(size);
  const BrotliDecoderResult result =
      BrotliDecoderDecompress(packed.size(), AsBytes(packed), &size, buffer.get());
  return result == BROTLI_DECODER_RESULT_SUCCESS ? std::string(&buffer[0], &buffer[size]) : "";
}

MetadataBlocks JpegXlBlocks(std::string_view file) {
  MetadataBlocks blocks;
  for (const Box& box : Boxes(file)) {
    const bool packed = box.type == "brob";
    const std::string_view type = packed ? box.content.substr(0, 4) : box.type;
    if (type != "Exif" && type != "xml ") continue;
    (type == "Exif" ? blocks.exif : blocks.xmp) =
        packed ? Unbrotli(box.content.substr(4)) : box.content.substr(0, kLargestMetadata);
  }
  return blocks;
}

// Exiv2 wraps a DNG's JPEG preview in a TIFF file, where libtiff is stricter than libjpeg.
std::string UnwrapJpeg(const std::string& preview) {
  Tags wrapper;
  if (!preview.starts_with("\xFF\xD8")) ReadContainer(preview, wrapper);
  const Exiv2::Exifdatum* strips = FindTag(wrapper.exif, "Exif.Image.StripOffsets");
  const bool one_jpeg = strips != nullptr && strips->count() == 1 &&
                        TagNumber(wrapper.exif, "Exif.Image.Compression") == 7 &&
                        FindTag(wrapper.exif, "Exif.Image.JPEGTables") == nullptr;
  return one_jpeg ? preview.substr(std::stoul(strips->toString())) : preview;
}

}  // namespace

// Exiv2 0.27 misses blocks in HEIF and compressed ones in JPEG XL, and opens neither BigTIFF nor
// every kind of RAW file. There the format's own library fetches them.
Tags ReadTags(const Input& input, Format format) {
  Tags tags;
  if (format == Format::kHeif) {
    ReadBlocks(HeifFile(input).Blocks(), tags);
  } else if (format == Format::kJpegXl) {
    ReadBlocks(JpegXlBlocks(input.Bytes()), tags);
  } else {
    ReadContainer(input.Bytes(), tags);
  }
  if (!tags.exif.empty() || (format != Format::kTiff && format != Format::kRaw)) return tags;
  const BasicTags basic =
      format == Format::kTiff ? ReadBasicTiffTags(input) : ReadBasicRawTags(input);
  ReadBlocks({.xmp = basic.xmp}, tags);
  for (const auto& [key, text] : basic.exif) tags.exif[key] = text;
  return tags;
}

Exiv2::ExifData ReadJpegExif(std::string_view jpeg) {
  Tags tags;
  ReadContainer(jpeg, tags);
  return tags.exif;
}

std::optional<Exiv2::XmpData> ParseXmp(std::string_view packet) {
  StartExiv2();
  std::optional<Exiv2::XmpData> parsed;
  IgnoringDamage([&] {
    packet = packet.substr(0, packet.rfind('>') + 1);  // Some writers pad it with NULs.
    Exiv2::XmpData xmp;
    if (Exiv2::XmpParser::decode(xmp, std::string(packet)) == 0) parsed = xmp;
  });
  return parsed;
}

std::optional<RawPreview> LargestPreview(const Input& input) {
  std::optional<RawPreview> largest;
  IgnoringDamage([&] {
    const auto image = OpenWithExiv2(input.Bytes());
    image->readMetadata();
    const Exiv2::PreviewManager previews(*image);
    const Exiv2::PreviewPropertiesList list = previews.getPreviewProperties();  // Smallest first.
    if (list.empty()) return;
    const Exiv2::PreviewImage preview = previews.getPreviewImage(list.back());
    largest = {UnwrapJpeg({preview.pData(), preview.pData() + preview.size()}),
               {static_cast<int>(image->pixelWidth()), static_cast<int>(image->pixelHeight())}};
  });
  return largest;
}

// Exiv2's own findKey builds the key of every tag that it passes.
const Exiv2::Exifdatum* FindTag(const Exiv2::ExifData& exif, const char* key) {
  if (exif.empty()) return nullptr;
  const Exiv2::ExifKey wanted(key);
  const auto found = std::ranges::find_if(exif, [&](const Exiv2::Exifdatum& tag) {
    return tag.tag() == wanted.tag() && tag.ifdId() == wanted.ifdId() && tag.count() > 0;
  });
  return found == exif.end() ? nullptr : &*found;
}

std::string TagText(const Exiv2::ExifData& exif, const char* key) {
  const Exiv2::Exifdatum* tag = FindTag(exif, key);
  return tag == nullptr ? "" : CleanText(tag->toString());
}

double TagNumber(const Exiv2::ExifData& exif, const char* key, int index) {
  const Exiv2::Exifdatum* tag = FindTag(exif, key);
  if (tag == nullptr || std::cmp_greater_equal(index, tag->count())) return NAN;
  if (const auto* fractions = dynamic_cast<const Exiv2::URationalValue*>(&tag->value())) {
    return 1.0 * fractions->value_[index].first / fractions->value_[index].second;
  }
  return tag->toFloat(index);
}

int Orientation(const Exiv2::ExifData& exif) {
  const double orientation = TagNumber(exif, "Exif.Image.Orientation");
  return orientation >= 1 && orientation <= 8 ? static_cast<int>(orientation) : 1;
}

// An editor that converts to sRGB, which is colour space 1, may leave the camera's rules in place.
bool SaysAdobeRgb(const Exiv2::ExifData& exif) {
  return TagText(exif, "Exif.Iop.InteroperabilityIndex") == "R03" &&
         TagNumber(exif, "Exif.Photo.ColorSpace") != 1;
}

}  // namespace akin::decoder
