#pragma once

#include <exiv2/exif.hpp>
#include <optional>
#include <string_view>

#include "app/decoder/input.h"
#include "app/decoder/sniff.h"
#include "app/decoder/task.h"

namespace akin::decoder {

Picture Decode(const Input& input, Format format, const Exiv2::ExifData& exif, const Task& task);

// `adobe_rgb` says what the colours are where the JPEG has no profile. Leaves the orientation out.
Picture DecodeJpeg(std::string_view jpeg, bool adobe_rgb, const Task& task);
Picture DecodeWithVips(const Input& input, Format format, const Exiv2::ExifData& exif,
                       const Task& task);
Picture DecodeTiffPreview(std::string_view tiff, const Task& task);

// From its preview, where it has a usable one. Nothing if it is not a camera's RAW file.
std::optional<Picture> DecodeRaw(const Input& input, const Exiv2::ExifData& exif, const Task& task);
BasicTags ReadBasicRawTags(const Input& input);

}  // namespace akin::decoder
