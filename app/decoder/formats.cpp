#include "app/decoder/formats.h"

#include "app/decoder/metadata/tags.h"

namespace akin::decoder {

Picture Decode(const Input& input, Format format, const Exiv2::ExifData& exif, const Task& task) {
  if (format == Format::kJpeg) {
    Picture picture = DecodeJpeg(input.Bytes(), SaysAdobeRgb(exif), task);
    picture.orientation = Orientation(exif);
    return picture;
  }
  if (format == Format::kRaw || format == Format::kTiff) {  // Most RAW files start as TIFF does.
    if (std::optional<Picture> picture = DecodeRaw(input, exif, task)) return std::move(*picture);
  }
  if (format == Format::kRaw) throw UnknownFormat(input.Size());
  return DecodeWithVips(input, format, exif, task);
}

}  // namespace akin::decoder
