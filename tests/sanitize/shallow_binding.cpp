// Linked into every program of a sanitizer build. Under OpenVINO, TBB loads a plugin with
// RTLD_DEEPBIND, which sanitizers cannot follow. Later versions of TBB leave that flag out for
// TBB_ENABLE_SANITIZERS=1, but Debian 12's does not.

#include <dlfcn.h>

extern "C" void* dlopen(const char* file, int mode) noexcept {
  static const auto next = reinterpret_cast<decltype(&dlopen)>(dlsym(RTLD_NEXT, "dlopen"));
  return next(file, mode & ~RTLD_DEEPBIND);
}
