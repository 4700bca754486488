#include "tests/support/indexed_folder.h"

#include <fmt/core.h>

#include <opencv2/core.hpp>

#include "tests/support/pictures.h"

namespace akin::test {

cv::Mat3b View(int subject, int view) {
  cv::RNG random(static_cast<std::uint64_t>(1000 * subject + view + 1) * 0x9E3779B97F4A7C15);
  const int left = random.uniform(0, 64);
  const cv::Rect frame(left, random.uniform(0, 48), 128, 96);
  return SyntheticPicture(subject, {192, 144})(frame) * random.uniform(0.85, 1.1);
}

IndexedFolder::IndexedFolder(int subjects, int views) {
  std::filesystem::create_directory(Folder());
  Write(0, subjects, views);
  Update();
}

std::filesystem::path IndexedFolder::PathOf(int subject, int view) const {
  return Folder() / fmt::format("{}/{}.jpg", subject, view);
}

Example IndexedFolder::At(const std::filesystem::path& path) const {
  const PictureId picture = FindPicture(collection_, path).value();
  return {picture};
}

std::filesystem::path IndexedFolder::PathOf(PictureId picture) const {
  return LoadPicture(collection_, picture).value().path;
}

int IndexedFolder::SubjectOf(PictureId picture) const {
  return std::stoi(PathOf(picture).parent_path().filename());
}

void IndexedFolder::Write(int first_subject, int subjects, int views) const {
  for (int subject = first_subject; subject < first_subject + subjects; ++subject) {
    for (int view = 0; view < views; ++view) WriteJpeg(PathOf(subject, view), View(subject, view));
  }
}

IndexSummary IndexedFolder::Update(const Job& job) {
  return UpdateCollection(collection_, {.folders = {Folder()}}, job);
}

}  // namespace akin::test
