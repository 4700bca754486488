#pragma once

#include <gtest/gtest.h>

#include <filesystem>

#include "core/learned/model.h"
#include "tests/support/locations.h"
#include "tests/support/scoped_variable.h"

#define AKIN_NEEDS_RUNTIME() \
  if (!akin::CanRunModel()) GTEST_SKIP() << "This build has no runtime for the image model."

#define AKIN_NEEDS_MODEL()                                   \
  AKIN_NEEDS_RUNTIME();                                      \
  if (!std::filesystem::exists(akin::test::TestModelFile())) \
  GTEST_SKIP() << "Needs the image model, which `CI=true ./run test` fetches."

namespace akin::test {

// The real weights, in the folder that AKIN_TEST_MODEL names.
inline std::filesystem::path TestModelFile() {
  const char* folder = std::getenv("AKIN_TEST_MODEL");
  return folder != nullptr ? std::filesystem::absolute(folder) / ModelFile().filename() : "";
}

// While it lives, the user's data folder is a new, empty one.
class ScratchDataFolder {
 public:
  // Installs the real weights, without the time that a copy takes.
  void LinkModel() const {
    std::filesystem::create_directories(ModelFile().parent_path());
    std::filesystem::create_symlink(TestModelFile(), ModelFile());
  }

 private:
  ScratchFolder folder_;
  ScopedVariable variable_{"XDG_DATA_HOME", folder_.Path()};
};

}  // namespace akin::test
