#pragma once

#include <filesystem>
#include <vector>

#include "core/pipeline/update.h"
#include "core/store/collection.h"
#include "core/store/search_request.h"
#include "tests/support/locations.h"

namespace akin::test {

// A crop of SyntheticPicture(subject), a little tinted. Those of one subject make a class.
cv::Mat3b View(int subject, int view);

// A scratch folder of pictures with a collection of it.
class IndexedFolder {
 public:
  // Writes "<subject>/<view>.jpg" for each, and indexes them.
  IndexedFolder(int subjects, int views);

  std::filesystem::path Folder() const {
    return std::filesystem::canonical(scratch_.Path()) / "pictures";
  }
  std::filesystem::path File() const { return collection_.File(); }
  std::filesystem::path Outside(const std::string& name) const { return scratch_ / name; }
  Collection& Store() { return collection_; }

  std::filesystem::path PathOf(int subject, int view) const;
  Example At(const std::filesystem::path& path) const;
  Example At(int subject, int view) const { return At(PathOf(subject, view)); }
  std::filesystem::path PathOf(PictureId picture) const;
  int SubjectOf(PictureId picture) const;

  void Write(int first_subject, int subjects, int views) const;
  IndexSummary Update(const Job& job = {});

 private:
  ScratchFolder scratch_;
  Collection collection_{scratch_ / "test.akin", Collection::Open::kOrCreate};
};

}  // namespace akin::test
