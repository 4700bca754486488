#include "app/decoder/exif.h"

#include <libexif/exif-data.h>

#include <ctime>
#include <memory>
#include <string>

namespace akin::decoder {
namespace {

constexpr ExifLong kSrgb = 1;

std::string Text(const ExifEntry* entry) {
  if (entry == nullptr || entry->data == nullptr) return {};
  return {reinterpret_cast<const char*>(entry->data), entry->size};
}

ExifLong Number(const ExifEntry* entry, ExifByteOrder order) {
  if (entry == nullptr || entry->size < 2) return 0;
  return entry->format == EXIF_FORMAT_LONG ? exif_get_long(entry->data, order)
                                           : exif_get_short(entry->data, order);
}

}  // namespace

std::int64_t ParseExifTime(const std::string& text) {
  std::tm time{};
  return strptime(text.c_str(), "%Y:%m:%d %H:%M:%S", &time) != nullptr ? timegm(&time) : 0;
}

Exif ParseExif(std::string_view block) {
  const std::string whole = std::string(block.starts_with(kExifPrefix) ? "" : kExifPrefix) += block;
  const std::unique_ptr<ExifData, decltype(&exif_data_unref)> data(exif_data_new(),
                                                                   exif_data_unref);
  exif_data_unset_option(data.get(), EXIF_DATA_OPTION_FOLLOW_SPECIFICATION);
  exif_data_load_data(data.get(), reinterpret_cast<const unsigned char*>(whole.data()),
                      whole.size());

  Exif exif;
  const ExifByteOrder order = exif_data_get_byte_order(data.get());
  const ExifLong turn =
      Number(exif_content_get_entry(data->ifd[EXIF_IFD_0], EXIF_TAG_ORIENTATION), order);
  if (turn >= 1 && turn <= 8) exif.orientation = static_cast<int>(turn);
  for (const ExifTag tag : {EXIF_TAG_DATE_TIME_ORIGINAL, EXIF_TAG_DATE_TIME_DIGITIZED}) {
    if (exif.taken == 0) exif.taken = ParseExifTime(Text(exif_data_get_entry(data.get(), tag)));
  }
  const ExifEntry* rules =
      exif_content_get_entry(data->ifd[EXIF_IFD_INTEROPERABILITY], EXIF_TAG_INTEROPERABILITY_INDEX);
  // An editor that converts to sRGB may leave the camera's rules in place.
  exif.adobe_rgb = Text(rules).starts_with("R03") &&
                   Number(exif_data_get_entry(data.get(), EXIF_TAG_COLOR_SPACE), order) != kSrgb;
  return exif;
}

}  // namespace akin::decoder
