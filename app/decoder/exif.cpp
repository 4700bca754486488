#include "app/decoder/exif.h"

#include <libexif/exif-data.h>

#include <ctime>
#include <memory>
#include <string>

namespace akin::decoder {
namespace {

std::int64_t ParseTime(const ExifEntry* entry) {
  if (entry == nullptr || entry->data == nullptr) return 0;
  const std::string text(reinterpret_cast<const char*>(entry->data), entry->size);
  std::tm time{};
  return strptime(text.c_str(), "%Y:%m:%d %H:%M:%S", &time) != nullptr ? timegm(&time) : 0;
}

}  // namespace

Exif ParseExif(std::string_view block) {
  const std::string whole = std::string(block.starts_with(kExifPrefix) ? "" : kExifPrefix) += block;
  const std::unique_ptr<ExifData, decltype(&exif_data_unref)> data(exif_data_new(),
                                                                   exif_data_unref);
  exif_data_unset_option(data.get(), EXIF_DATA_OPTION_FOLLOW_SPECIFICATION);
  exif_data_load_data(data.get(), reinterpret_cast<const unsigned char*>(whole.data()),
                      whole.size());

  Exif exif;
  const ExifEntry* turn = exif_content_get_entry(data->ifd[EXIF_IFD_0], EXIF_TAG_ORIENTATION);
  if (turn != nullptr && turn->size >= 2) {
    const ExifByteOrder order = exif_data_get_byte_order(data.get());
    const ExifLong value = turn->format == EXIF_FORMAT_LONG ? exif_get_long(turn->data, order)
                                                            : exif_get_short(turn->data, order);
    if (value >= 1 && value <= 8) exif.orientation = static_cast<int>(value);
  }
  for (const ExifTag tag : {EXIF_TAG_DATE_TIME_ORIGINAL, EXIF_TAG_DATE_TIME_DIGITIZED}) {
    if (exif.taken == 0) exif.taken = ParseTime(exif_data_get_entry(data.get(), tag));
  }
  return exif;
}

}  // namespace akin::decoder
