#include "core/evaluation/box_labels.h"

#include <fmt/core.h>

#include <spanstream>
#include <sstream>

#include "core/base/limited_input.h"
#include "core/store/folders.h"

namespace akin {
namespace {

std::string ReadLabelFile(const std::filesystem::path& file) {
  constexpr std::size_t kMostMegabytes = 256;
  try {
    return ReadUpTo(file, kMostMegabytes);
  } catch (const Error& error) {
    throw Error(fmt::format("Cannot read {}: {}", file.string(), error.what()));
  }
}

}  // namespace

BoxLabels ReadBoxLabels(const Collection& collection, const std::filesystem::path& file) {
  const std::string text = ReadLabelFile(file);
  std::ispanstream input(text);
  std::map<std::filesystem::path, Picture> pictures;
  for (const Picture& picture : LoadPictures(collection)) pictures[picture.path] = picture;
  const std::vector<Folder> folders = ListFolders(collection);

  BoxLabels labels;
  std::size_t number = 0;
  for (std::string line; std::getline(input, line);) {
    if (++number == 1 && line.starts_with("\xEF\xBB\xBF")) line.erase(0, 3);
    if (line.find_first_not_of(" \t\r") == std::string::npos) continue;
    std::istringstream row(line);
    std::string name;
    std::string label;
    cv::Rect2d box;
    std::getline(std::getline(row, name, '\t'), label, '\t') >> box.x >> box.y >> box.width >>
        box.height;
    if (!row || box.empty() || (box & cv::Rect2d(0, 0, 1, 1)).area() < box.area() / 2) {
      throw Error(
          fmt::format("Line {} of {} is not a file, a label and a box in fractions of the "
                      "picture, with tabs between them.",
                      number, file.string()));
    }
    for (const Folder& folder : folders) {
      const auto found = pictures.find(folder.path / name);
      if (found == pictures.end()) continue;
      BoxedPicture& entry = labels[label][found->first];
      if (box.area() > entry.box.area()) entry = {found->second, box};
      break;
    }
  }
  return labels;
}

}  // namespace akin
