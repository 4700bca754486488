#pragma once

#include <filesystem>
#include <string_view>

namespace akin::test {

// A public data set, such as "corel-10k". It may not exist: skip the test then.
std::filesystem::path DataSet(std::string_view name);

// A file of tests/data.
std::filesystem::path ProjectData(std::string_view name);

// The freely licensed sample pictures, which set-up installs.
std::filesystem::path SamplePictures();

// One of the programs of this build, such as "akin-cli".
std::filesystem::path Program(std::string_view name);

// A new folder that is deleted with this object.
class ScratchFolder {
 public:
  ScratchFolder();
  ~ScratchFolder();
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;

  const std::filesystem::path& Path() const { return path_; }
  std::filesystem::path operator/(const std::filesystem::path& name) const { return path_ / name; }

 private:
  std::filesystem::path path_;
};

}  // namespace akin::test
