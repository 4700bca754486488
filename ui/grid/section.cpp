#include "ui/grid/section.h"

#include <QLocale>
#include <QObject>
#include <algorithm>

#include "ui/base/text.h"

namespace akin::ui {

QString Section::Title(bool brief) const {
  if (!IsDated()) return title;
  const QString day = brief ? QObject::tr("d MMM yyyy") : QObject::tr("ddd, d MMMM yyyy");
  const QString month = brief ? QObject::tr("MMM yyyy") : QObject::tr("MMMM yyyy");
  return QLocale().toString(date, kind == Kind::kDay ? day : month);
}

std::vector<Section> SectionsByDate(std::span<const std::chrono::local_seconds> taken, int first) {
  using namespace std::chrono;
  constexpr std::ptrdiff_t kMostInAMonth = 40;  // About a screenful.
  const auto end_of = [&](auto from, local_days begin, local_days end) {
    return std::find_if(from, taken.end(),
                        [&](local_seconds time) { return time < begin || time >= end; });
  };
  std::vector<Section> sections;
  const auto add = [&](auto from, Section::Kind kind) {
    sections.push_back(
        {first + static_cast<int>(from - taken.begin()), kind, {}, ToDate(floor<days>(*from))});
  };
  for (auto from = taken.begin(); from != taken.end();) {
    const year_month_day date(floor<days>(*from));
    const year_month month = date.year() / date.month();
    const auto month_end =
        end_of(from + 1, local_days(month / 1), local_days((month + months(1)) / 1));
    if (month_end - from <= kMostInAMonth) {
      add(from, Section::Kind::kMonth);
      from = month_end;
    }
    while (from < month_end) {
      add(from, Section::Kind::kDay);
      const local_days day = floor<days>(*from);
      from = end_of(from + 1, day, day + days(1));
    }
  }
  return sections;
}

}  // namespace akin::ui
