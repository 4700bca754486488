#include "core/learned/network.h"

#include <dlfcn.h>
#include <fmt/core.h>

#include <mutex>

#include "core/base/parallel.h"
#include "core/learned/weights.h"

namespace akin {
namespace {

std::unique_ptr<Network> LoadNetwork() {
  const Weights weights = Weights::Installed();
  void* module = dlopen(NetworkModuleFile().c_str(), RTLD_LAZY);
  void* entry = module != nullptr ? dlsym(module, "AkinMakeNetwork") : nullptr;
  if (entry == nullptr) throw Error(fmt::format("The image model cannot run: {}", dlerror()));
  std::unique_ptr<Network> network;
  reinterpret_cast<decltype(&AkinMakeNetwork)>(entry)(weights.Parse(), ThreadCount(), network);
  return network;
}

}  // namespace

std::filesystem::path NetworkModuleFile() {
  const std::filesystem::path programs =
      std::filesystem::read_symlink("/proc/self/exe").parent_path();
  return programs.parent_path() / "lib/akin/akin-network.so";
}

Network& InstalledNetwork() {
  static std::mutex mutex;
  // Never destroyed: at exit, OpenVINO's own static objects would go first.
  static Network* network = nullptr;
  const std::scoped_lock lock(mutex);
  if (network == nullptr) network = LoadNetwork().release();
  return *network;
}

}  // namespace akin
