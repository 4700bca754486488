#pragma once

#include <string>
#include <vector>

#include "core/search/duplicates/groups.h"
#include "core/store/catalogue.h"
#include "tests/support/graphics.h"
#include "tests/support/indexed_folder.h"
#include "tests/support/pictures.h"

namespace akin::test {

// A collection that starts empty, whose pictures go by their paths within its folder.
class DuplicatesFolder : public IndexedFolder {
 public:
  DuplicatesFolder() : IndexedFolder(0, 0) {}

  std::filesystem::path operator/(const std::string& name) const { return Folder() / name; }
  void Add(const std::string& name, const cv::Mat3b& pixels) { WriteJpeg(*this / name, pixels); }
  PictureId Id(const std::string& name) const { return At(*this / name).picture.value(); }

  // Each as "copy: keeper.jpg, extra.jpg".
  std::vector<std::string> Groups() {
    std::vector<std::string> groups;
    for (const DuplicateGroup& group : FindDuplicates(Store()).groups) {
      std::string& text = groups.emplace_back(NameOf(group.kind));
      for (const Duplicate& duplicate : group.pictures) {
        text += &duplicate == group.pictures.data() ? ": " : ", ";
        text += duplicate.picture.path.lexically_relative(Folder());
      }
    }
    return groups;
  }
};

}  // namespace akin::test
