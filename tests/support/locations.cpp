#include "tests/support/locations.h"

#include <cerrno>
#include <cstdlib>
#include <string>
#include <system_error>

namespace akin::test {

namespace fs = std::filesystem;

fs::path DataSet(std::string_view name) { return fs::weakly_canonical(AKIN_TEST_DATA) / name; }

fs::path ProjectData(std::string_view name) { return fs::path(AKIN_PROJECT_DATA) / name; }

fs::path SamplePictures() { return "/usr/share/tuxpaint/stamps"; }

fs::path Program(std::string_view name) { return fs::path(AKIN_PROGRAMS) / name; }

ScratchFolder::ScratchFolder() {
  std::string pattern = fs::temp_directory_path() / "akin-test-XXXXXX";
  if (mkdtemp(pattern.data()) == nullptr) {
    throw std::system_error(errno, std::generic_category(), pattern);
  }
  path_ = fs::canonical(pattern);
}

ScratchFolder::~ScratchFolder() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

}  // namespace akin::test
