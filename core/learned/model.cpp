#include "core/learned/model.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>

#include <cstring>
#include <fstream>

#include "core/base/user_folders.h"
#include "core/image/descriptor.h"
#include "core/learned/download.h"
#include "core/learned/weights.h"

namespace akin {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kWeightsName = "model.safetensors";

fs::path PartialFile() { return ModelFile() += ".part"; }

// HF_ENDPOINT names a mirror, as it does for Hugging Face's own tools.
std::string WeightsUrl() {
  const char* mirror = std::getenv("HF_ENDPOINT");
  std::string site =
      mirror != nullptr && *mirror != 0 ? mirror : fmt::format("https://{}", kModel.source);
  if (site.ends_with('/')) site.pop_back();
  return fmt::format("{}/{}/resolve/main/{}", site, kModel.name, kWeightsName);
}

[[noreturn]] void FailToWrite(const fs::path& path) {
  throw Error(fmt::format("Cannot write {}: {}.", path.string(), std::strerror(errno)));
}

// One program at a time changes the model's folder.
Descriptor LockFolder() {
  const fs::path folder = ModelFile().parent_path();
  std::error_code failure;
  fs::create_directories(folder, failure);
  if (failure)
    throw Error(fmt::format("Cannot create {}: {}.", folder.string(), failure.message()));
  Descriptor lock(open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
  if (!lock) FailToWrite(folder);
  if (flock(lock.Number(), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
    throw Error("Another program is installing the image model.");
  }
  return lock;
}

// The weights get their name only once they are whole and on the disk.
void PutInPlace() {
  const Descriptor file(open(PartialFile().c_str(), O_RDONLY | O_CLOEXEC));
  if (fsync(file.Number()) != 0) FailToWrite(PartialFile());
  fs::rename(PartialFile(), ModelFile());
}

void RequireRuntime() {
  if (!CanRunModel()) throw Error("This build of Akin has no runtime for the image model.");
}

bool HoldsWeights(const fs::path& file) {
  try {
    return fs::exists(file) && !Weights(file).Content().empty();
  } catch (const WrongWeights&) {
    return false;
  }
}

}  // namespace

fs::path ModelFile() { return DataFolder() / "models/dinov2-small" / kWeightsName; }

bool CanRunModel() { return fs::exists(NetworkModuleFile()); }

bool ModelInstalled() {
  std::error_code unreachable;
  return CanRunModel() && fs::exists(ModelFile(), unreachable);
}

void CheckModel() { Weights::Installed(); }

void InstallModel(const Job& job) {
  RequireRuntime();
  const Descriptor lock = LockFolder();
  if (HoldsWeights(ModelFile())) return;
  Download(WeightsUrl(), PartialFile(), kModel.bytes, job);
  if (!HoldsWeights(PartialFile())) {
    fs::remove(PartialFile());
    throw Error(
        fmt::format("The download of {} has the wrong checksum and was deleted.", WeightsUrl()));
  }
  PutInPlace();
}

void InstallModelFrom(const fs::path& folder) {
  RequireRuntime();
  const Weights weights(fs::is_directory(folder) ? folder / kWeightsName : folder);
  const Descriptor lock = LockFolder();
  std::ofstream copy(PartialFile(), std::ios::binary);
  copy.write(reinterpret_cast<const char*>(weights.Content().data()),
             std::ssize(weights.Content()));
  if (!copy.flush()) FailToWrite(PartialFile());
  PutInPlace();
}

void RemoveModel() {
  if (!fs::exists(ModelFile().parent_path())) return;
  const Descriptor lock = LockFolder();
  fs::remove(ModelFile());
  fs::remove(PartialFile());
}

}  // namespace akin
