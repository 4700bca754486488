#include <dlfcn.h>
#include <fcntl.h>
#include <sys/stat.h>

#include "tests/ui/window_test.h"

namespace {

// The paths that this thread has asked the system about, while it is recording.
thread_local std::vector<std::string>* touched_paths = nullptr;

template <class... Arguments>
int RecordAndCall(const char* name, const char* path, Arguments... arguments) {
  if (touched_paths != nullptr) touched_paths->emplace_back(path);
  return reinterpret_cast<int (*)(Arguments...)>(dlsym(RTLD_NEXT, name))(arguments...);
}

std::vector<std::string> PathsTouchedBy(const std::function<void()>& work) {
  std::vector<std::string> paths;
  touched_paths = &paths;
  work();
  touched_paths = nullptr;
  return paths;
}

}  // namespace

// These stand in for the C library's, through which std::filesystem and Qt look at files.
// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
extern "C" int stat(const char* path, struct stat* status) noexcept {
  return RecordAndCall("stat", path, path, status);
}
extern "C" int lstat(const char* path, struct stat* status) noexcept {
  return RecordAndCall("lstat", path, path, status);
}
extern "C" int statx(int folder, const char* path, int flags, unsigned mask,
                     struct statx* status) noexcept {
  return RecordAndCall("statx", path, folder, path, flags, mask, status);
}
extern "C" int access(const char* path, int mode) noexcept {
  return RecordAndCall("access", path, path, mode);
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)

// A C++ library that was built against a C library before 2.33 calls these.
// NOLINTBEGIN(bugprone-reserved-identifier,readability-identifier-naming)
extern "C" int __xstat(int, const char* path, struct stat* status) { return stat(path, status); }
extern "C" int __lxstat(int, const char* path, struct stat* status) { return lstat(path, status); }
// NOLINTEND(bugprone-reserved-identifier,readability-identifier-naming)

namespace akin::test {

TEST_F(WindowTest, PaintingLooksAtNoFile) {
  ASSERT_THAT(PathsTouchedBy([&] { EXPECT_FALSE(exists(file_)); }),
              testing::Contains(file_.string()));
  const auto expect_none = [&](const char* page) {
    Settle();
    window_->grab();  // The first painting may load a font.
    EXPECT_THAT(PathsTouchedBy([&] { window_->grab(); }), testing::IsEmpty()) << page;
  };
  OpenOnSubjects();
  expect_none("Browse");
  FindSimilarTo("discs1");
  expect_none("Results");
  Press("W, Return");
  expect_none("The viewer");
  backend_->session.Start({{.words = "a boat"}});
  expect_none("Words without their model");
}

}  // namespace akin::test
