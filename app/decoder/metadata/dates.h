#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "core/image/metadata.h"

namespace akin::decoder {

// A date as EXIF, IPTC or XMP writes it, as far as it is filled in: "1993:08:00 00:00:00" is August
// 1993. A time zone is ignored, since the date taken is the time on the spot.
std::optional<DateTaken> ParseDate(std::string_view text);

// In names such as IMG-20150607-WA0007.jpg and "Screenshot 2015-06-07 at 8.09.10 PM.png".
std::optional<DateTaken> DateInFileName(const std::string& name);

// In this computer's time zone.
std::optional<DateTaken> DateFromUnixTime(std::int64_t seconds);

}  // namespace akin::decoder
