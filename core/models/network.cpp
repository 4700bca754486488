#include "core/models/network.h"

#include <dlfcn.h>
#include <fmt/core.h>

#include <array>
#include <mutex>

#include "core/base/parallel.h"
#include "core/models/part_file.h"

namespace akin {
namespace {

std::unique_ptr<Network> LoadNetwork(Tower tower) {
  const ModelInfo& model = tower == Tower::kDinov2 ? kSubjectModel : kWordsModel;
  const Tensors tensors = PartFile::Installed(model, model.parts.back()).ParseSafetensors();
  void* module = dlopen(NetworkModuleFile().c_str(), RTLD_LAZY);
  void* entry = module != nullptr ? dlsym(module, "AkinMakeNetwork") : nullptr;
  if (entry == nullptr) throw Error(fmt::format("{} cannot run: {}", model.name, dlerror()));
  std::unique_ptr<Network> network;
  const int threads = tower == Tower::kSiglipText ? 1 : ThreadCount();
  reinterpret_cast<decltype(&AkinMakeNetwork)>(entry)(tower, tensors, threads, network);
  return network;
}

}  // namespace

std::filesystem::path NetworkModuleFile() {
  const std::filesystem::path programs =
      std::filesystem::read_symlink("/proc/self/exe").parent_path();
  return programs.parent_path() / "lib/akin/akin-network.so";
}

Network& InstalledNetwork(Tower tower) {
  struct Slot {
    std::mutex mutex;
    Network* network = nullptr;  // Never destroyed: OpenVINO's own static objects would go first.
  };
  static std::array<Slot, 3> slots;
  Slot& slot = slots.at(static_cast<std::size_t>(tower));
  const std::scoped_lock lock(slot.mutex);
  if (slot.network == nullptr) slot.network = LoadNetwork(tower).release();
  return *slot.network;
}

}  // namespace akin
