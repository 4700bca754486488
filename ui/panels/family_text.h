#pragma once

#include <QCoreApplication>
#include <string>

#include "core/features/extractor.h"

namespace akin::ui {

inline QString FamilyName(FamilyIndex family) {
  return QCoreApplication::translate("Families", std::string(Extractors()[family].label).c_str());
}

inline QString FamilyTip(FamilyIndex family) {
  return QCoreApplication::translate("Families", std::string(Extractors()[family].tooltip).c_str());
}

}  // namespace akin::ui
