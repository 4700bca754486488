#pragma once

#include <filesystem>

#include "ui/base/actions.h"

namespace akin::ui {

void ShowHelp(QWidget* window, const Actions& actions);
void ShowAbout(QWidget* window, const std::filesystem::path& collection_file);

}  // namespace akin::ui
