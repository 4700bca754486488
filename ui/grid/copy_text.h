#pragma once

#include <QCoreApplication>
#include <QStringList>

#include "core/image/copies/verdict.h"

namespace akin::ui {

// Such as "cropped, mirrored".
inline QString DifferencesText(Differences differences) {
  QStringList words;
  for (const std::string_view name : NamesOf(differences))
    words << QCoreApplication::translate("Differences", std::string(name).c_str());
  return words.join(QStringLiteral(", "));
}

}  // namespace akin::ui
