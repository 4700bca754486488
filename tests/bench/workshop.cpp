#include "tests/bench/workshop.h"

#include <fmt/core.h>

#include <algorithm>
#include <opencv2/imgproc.hpp>

#include "core/store/erasure.h"
#include "tests/bench/measure.h"
#include "tests/support/locations.h"
#include "tests/support/pictures.h"

namespace akin::bench {
namespace {

namespace fs = std::filesystem;

cv::Mat3b Vary(const cv::Mat3b& photo, cv::RNG& random) {
  const cv::Size size = cv::Size2d(photo.size()) * random.uniform(0.5, 0.95);
  const cv::Point corner(random(photo.cols - size.width), random(photo.rows - size.height));
  cv::Mat3b varied;
  cv::resize(photo({corner, size}), varied, photo.size(), 0, 0, cv::INTER_CUBIC);
  if (random(2) == 0) cv::flip(varied, varied, 1);
  cv::Scalar tint;
  for (int channel = 0; channel < 3; ++channel) tint[channel] = random.uniform(0.85, 1.15);
  cv::multiply(varied, tint, varied);
  return varied;
}

}  // namespace

Workshop::Workshop(const fs::path& photos, const fs::path& work, Options options)
    : photos_(fs::canonical(photos)), work_(fs::absolute(work)), options_(std::move(options)) {
  fs::create_directories(work_);
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(photos_)) {
    if (entry.path().extension() == ".jpg") files_.push_back(entry.path());
  }
  if (files_.size() < 1000) throw Error("The benchmark needs at least 1,000 .jpg files.");
  std::ranges::sort(files_);
}

cv::Mat3b Workshop::Photo(std::size_t number, int side) {
  return decoder_.Decode(files_[number % files_.size()], side).pixels;
}

fs::path Workshop::Folder(const std::string& name,
                          const std::function<void(const fs::path&)>& make) const {
  if (!fs::exists(work_ / name)) {
    const fs::path unfinished = work_ / (name + ".part");
    make(unfinished);
    fs::rename(unfinished, work_ / name);
  }
  return work_ / name;
}

fs::path Workshop::Variations() {
  return Folder("variations", [&](const fs::path& folder) {
    cv::RNG random(1);
    for (std::size_t i = 0; i < files_.size(); ++i) {
      const cv::Mat3b photo = Photo(i);
      for (int k = 0; k < 10; ++k) {
        test::WriteJpeg(
            folder / files_[i].parent_path().filename() / fmt::format("{}-{}.jpg", i, k),
            Vary(photo, random));
      }
    }
  });
}

fs::path Workshop::Newcomers() {
  return Folder("newcomers", [&](const fs::path& folder) {
    cv::RNG random(2);
    for (int i = 0; i < 100; ++i) {
      test::WriteJpeg(folder / fmt::format("{}.jpg", i), Vary(Photo(random()), random));
    }
  });
}

fs::path Workshop::Sample() {
  return Folder(fmt::format("sample-{}", SampleSize()), [&](const fs::path& folder) {
    for (std::size_t i = 0; i < SampleSize(); ++i) {
      test::WriteFile(folder / fmt::format("{}.jpg", i),
                      test::ReadFile(files_[i * files_.size() / SampleSize()]));
    }
  });
}

fs::path Workshop::CameraPhotos(int count) {
  return Folder(fmt::format("camera-photos-{}", count), [&](const fs::path& folder) {
    cv::Mat3b grain(3000, 4000);
    cv::RNG(3).fill(grain, cv::RNG::UNIFORM, cv::Scalar::all(0), cv::Scalar::all(16));
    cv::Mat3b photo;
    for (int i = 0; i < count; ++i) {
      cv::resize(Photo(i * files_.size() / count, grain.cols), photo, grain.size());
      test::WriteJpeg(folder / fmt::format("{}.jpg", i), photo += grain);
    }
  });
}

fs::path Workshop::Indexed(const std::string& name, const fs::path& folder) const {
  Run(Cli(work_ / name, {"index", folder}));
  return work_ / name;
}

fs::path Workshop::Thousand() {
  const auto copy = [&](const fs::path& folder) {
    for (std::size_t k = 0; k < 1000; ++k) {
      const std::size_t i = k * files_.size() / 1000;
      const fs::path name = files_[i].parent_path().filename() / fmt::format("{}-0.jpg", i);
      test::WriteFile(folder / name, test::ReadFile(Variations() / name));
    }
  };
  return Indexed("thousand.akin", Folder("thousand", copy));
}

fs::path Workshop::Small() { return Indexed("small.akin", photos_); }
fs::path Workshop::Large() { return Indexed("large.akin", Variations()); }

fs::path Workshop::WithModels() {
  setenv("XDG_DATA_HOME", (work_ / "akin-2-models").c_str(), 1);
  for (const char* model : {"subject", "words"}) Run({CliProgram(), "model", "install", model});
  return Indexed("models.akin", photos_);
}

void Workshop::HideModels() const { setenv("XDG_DATA_HOME", work_.c_str(), 1); }

fs::path Workshop::Multiplied(const fs::path& source, int times) const {
  const auto make = [&](const fs::path& folder) {
    fs::remove_all(folder);
    fs::create_directories(folder);
    MultiplyCollection(source, times, folder / source.filename());
  };
  return Folder(fmt::format("{}-times-{}", source.stem().string(), times), make) /
         source.filename();
}

fs::path Workshop::Vacant(const std::string& name) const {
  for (const char* suffix : {"", "-wal", "-shm"}) fs::remove(work_ / (name + suffix));
  RemoveCaches(work_ / name);
  return work_ / name;
}

fs::path Workshop::CopyOf(const fs::path& collection) const {
  fs::path copy = Vacant("copy.akin");
  Run({"cp", collection, copy});
  Run({"sync", copy});
  return copy;
}

fs::path CliProgram() { return test::Program("akin-cli"); }

std::vector<std::string> Cli(const fs::path& collection,
                             const std::vector<std::string>& arguments) {
  std::vector<std::string> command = {CliProgram(), "--collection", collection};
  command.insert(command.end(), arguments.begin(), arguments.end());
  return command;
}

}  // namespace akin::bench
