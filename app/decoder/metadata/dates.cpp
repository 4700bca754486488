#include "app/decoder/metadata/dates.h"

#include <array>
#include <charconv>
#include <ctime>
#include <regex>

namespace akin::decoder {
namespace {

namespace chrono = std::chrono;
using DateFields = std::array<int, 6>;  // Year to second; -1 where missing.

std::optional<DateTaken> DateFromFields(const DateFields& fields) {
  using enum DateTaken::Precision;
  const auto [year, month, day, hour, minute, second] = fields;
  if (year < 1000 || year > 9999) return std::nullopt;
  const chrono::year_month_day date = chrono::year(year) / month / day;
  if (!date.month().ok()) return DateTaken{chrono::local_days(date.year() / 1 / 1), kYear};
  if (!date.ok()) return DateTaken{chrono::local_days(date.year() / date.month() / 1), kMonth};
  if (hour < 0 || hour > 24 || minute < 0 || minute > 59 || second > 60) {
    return DateTaken{chrono::local_days(date), kDay};
  }
  const chrono::local_seconds time = chrono::local_days(date) + chrono::hours(hour % 24) +
                                     chrono::minutes(minute) + chrono::seconds(std::max(second, 0));
  if (time.time_since_epoch().count() == 0) return std::nullopt;  // A clock that was never set.
  return DateTaken{time};
}

}  // namespace

std::optional<DateTaken> ParseDate(std::string_view text) {
  constexpr std::array<std::string_view, 6> kSeparators = {" ", ":-/.", ":-/.", " T", ":.", ":."};
  DateFields fields = {-1, -1, -1, -1, -1, -1};
  for (std::size_t i = 0; i < fields.size(); ++i) {
    text.remove_prefix(std::min(text.find_first_not_of(kSeparators[i]), text.size()));
    const std::string_view digits = text.substr(0, i == 0 ? 4 : 2);
    const auto [end, error] = std::from_chars(digits.begin(), digits.end(), fields[i]);
    if (error != std::errc()) break;
    text.remove_prefix(end - digits.begin());
  }
  return DateFromFields(fields);
}

std::optional<DateTaken> DateInFileName(const std::string& name) {
  // Messengers name what they receive by Unix time, in milliseconds.
  static const std::regex unix_time(R"(^(?:FB_IMG_|mmexport|wx_camera_)(1\d{9})\d{3}\D)");
  // The date, then perhaps a time; without one it must not be the start of a longer serial number.
  static const std::regex calendar(
      R"((?:^|\D)((?:19|20)\d\d)([-_.]?)(\d\d)\2(\d\d))"
      R"((?:(?:[-_ T]?| \S{1,4} | \S+ las? )([01]\d|2[0-3]|\d(?=\D))([-_.:]?)([0-5]\d)\6([0-5]\d))"
      R"((?:\W{0,3}([AP])M)?|(?![0-9a-zA-Z])))");
  std::smatch match;
  if (std::regex_search(name, match, unix_time)) return DateFromUnixTime(std::stoll(match[1]));
  if (!std::regex_search(name, match, calendar)) return std::nullopt;
  const auto number = [&](int group) {
    return match[group].matched ? std::stoi(match[group]) : -1;
  };
  const int hour = match[9].matched ? number(5) % 12 + (match[9] == "P" ? 12 : 0) : number(5);
  const std::optional<DateTaken> date =
      DateFromFields({number(1), number(3), number(4), hour, number(7), number(8)});
  const auto tomorrow = chrono::system_clock::now().time_since_epoch() + chrono::days(1);
  const bool plausible = date && date->precision >= DateTaken::Precision::kDay &&
                         date->time.time_since_epoch() < chrono::floor<chrono::seconds>(tomorrow);
  return plausible ? date : std::nullopt;
}

std::optional<DateTaken> DateFromUnixTime(std::int64_t seconds) {
  const std::time_t time = seconds;
  std::tm local{};
  if (seconds == 0 || localtime_r(&time, &local) == nullptr) return std::nullopt;
  return DateFromFields({local.tm_year + 1900, local.tm_mon + 1, local.tm_mday, local.tm_hour,
                         local.tm_min, local.tm_sec});
}

}  // namespace akin::decoder
