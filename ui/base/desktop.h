#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <string_view>
#include <vector>

// Other programs on the desktop. Through GIO, since Qt's own calls cannot carry a file name that is
// not UTF-8. All but the first two may block, and throw Error.
class QMimeData;

namespace akin::ui {

using Paths = std::vector<std::filesystem::path>;

// For drags and the clipboard. The caller owns it.
QMimeData* NewMimeData(std::span<const std::filesystem::path> files);
Paths LocalFilesIn(const QMimeData& data);

struct Program {
  std::string id;
  std::string name;
};

// Those that open files with such a name, the default one first.
std::vector<Program> ProgramsFor(const std::filesystem::path& file);

void OpenWith(const Program& program, std::span<const std::filesystem::path> files);

void ShowInFileManager(const std::filesystem::path& file);

}  // namespace akin::ui
