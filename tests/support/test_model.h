#pragma once

#include <gtest/gtest.h>

#include <filesystem>

#include "core/models/installation.h"
#include "tests/support/locations.h"
#include "tests/support/scoped_variable.h"

// Without it, a test is skipped; with CI=true it fails.
#define AKIN_NEEDS(condition, what)                              \
  if (!(condition)) {                                            \
    if (akin::test::InContinuousIntegration()) FAIL() << (what); \
    GTEST_SKIP() << (what);                                      \
  }                                                              \
  static_assert(true)

#define AKIN_NEEDS_WEIGHTS(model)                                       \
  AKIN_NEEDS(std::filesystem::exists(akin::test::TestModelFile(model)), \
             "Needs " + std::string((model).name) + ", which `CI=true ./run test` fetches.")
#define AKIN_NEEDS_MODEL() AKIN_NEEDS_WEIGHTS(akin::DefaultModel())
#define AKIN_NEEDS_WORDS_MODEL() AKIN_NEEDS_WEIGHTS(akin::ModelForWords())

namespace akin::test {

inline bool InContinuousIntegration() {
  const char* value = std::getenv("CI");
  return value != nullptr && std::string_view(value) == "true";
}

// The real weights. AKIN_TEST_MODEL names the subject model's folder; the other lies beside it.
inline std::filesystem::path TestModelFile(const ModelInfo& model = DefaultModel()) {
  const char* folder = std::getenv("AKIN_TEST_MODEL");
  if (folder == nullptr) return {};
  const std::filesystem::path name = std::filesystem::path(model.name).filename();
  return std::filesystem::absolute(folder) / ".." / name / kQuantisedName;
}

// While it lives, the user's data folder is a new, empty one.
class ScratchDataFolder {
 public:
  // Installs the real files, without the time that a copy takes.
  void LinkModel(const ModelInfo& model = DefaultModel()) const {
    const std::filesystem::path folder = ModelFile(model).parent_path();
    std::filesystem::create_directories(folder);
    for (const auto& file :
         std::filesystem::directory_iterator(TestModelFile(model).parent_path())) {
      std::filesystem::create_symlink(file, folder / file.path().filename());
    }
  }

 private:
  ScratchFolder folder_;
  ScopedVariable variable_{"XDG_DATA_HOME", folder_.Path()};
};

}  // namespace akin::test
