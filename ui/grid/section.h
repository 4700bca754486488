#pragma once

#include <QDate>
#include <QString>
#include <chrono>
#include <span>
#include <vector>

namespace akin::ui {

// A run of tiles under one header. It ends where the next begins.
struct Section {
  enum class Kind {
    kTitled,
    kCutOff,  // Its header is the line below the likely matches.
    kDay,     // Short days and months may share a row.
    kMonth,
  };

  int first = 0;
  Kind kind = Kind::kTitled;
  QString title;  // Unless it is a day or a month.
  QDate date;

  bool operator==(const Section&) const = default;
  bool IsDated() const { return kind == Kind::kDay || kind == Kind::kMonth; }
  QString Title(bool brief = false) const;
};

// One section a month, or one a day in months with many pictures. The times are sorted, either way,
// and belong to the tiles from `first` on.
std::vector<Section> SectionsByDate(std::span<const std::chrono::local_seconds> taken,
                                    int first = 0);

}  // namespace akin::ui
