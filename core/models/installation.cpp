#include "core/models/installation.h"

#include <fmt/core.h>

#include <cstring>
#include <fstream>
#include <ranges>

#include "core/models/download.h"
#include "core/models/part_file.h"
#include "core/models/safetensors.h"
#include "core/platform/file.h"
#include "core/platform/user_folders.h"

namespace akin {
namespace {

namespace fs = std::filesystem;

fs::path PartPath(const ModelInfo& model, const ModelPart& part) {
  return ModelFile(model).replace_filename(part.name);
}

fs::path ReplacedFolder(const ModelInfo& model) { return DataFolder() / "models" / model.replaces; }

// Nothing can run it any more.
void RemoveReplacedModel(const ModelInfo& model) {
  if (HasReplacedModel(model)) fs::remove_all(ReplacedFolder(model));
}

fs::path Unfinished(fs::path file) { return file += ".part"; }

// HF_ENDPOINT names a mirror, as it does for Hugging Face's own tools.
std::string PartUrl(const ModelInfo& model, const ModelPart& part, std::string_view revision) {
  const char* mirror = std::getenv("HF_ENDPOINT");
  std::string site =
      mirror != nullptr && *mirror != 0 ? mirror : fmt::format("https://{}", model.source);
  if (site.ends_with('/')) site.pop_back();
  return fmt::format("{}/{}/resolve/{}/{}", site, model.name, revision, part.name);
}

[[noreturn]] void FailToWrite(const fs::path& path) {
  throw Error(fmt::format("Cannot write {}: {}.", path.string(), std::strerror(errno)));
}

// One program at a time changes a model's folder.
FileLock LockFolder(const ModelInfo& model) {
  const fs::path folder = ModelFile(model).parent_path();
  std::error_code failure;
  CreatePrivateFolders(folder, failure);
  if (failure) {
    throw Error(fmt::format("Cannot create {}: {}.", folder.string(), failure.message()));
  }
  std::optional<FileLock> lock = FileLock::TryAcquire(folder);
  if (!lock) throw Error(fmt::format("Another program is installing {}.", model.name));
  return std::move(*lock);
}

// A part gets its name only once it is whole and on the disk.
void PutInPlace(const fs::path& file) {
  SyncFile(Unfinished(file));
  fs::rename(Unfinished(file), file);
}

bool Holds(const fs::path& file, const ModelInfo& model, const ModelPart& part) {
  try {
    return fs::exists(file) && !PartFile(file, model, part, Checksum::kSha256).Content().empty();
  } catch (const WrongPart&) {
    return false;
  }
}

// By the size of its weights. The first model stands for any other size, and will refuse it.
const ModelInfo& Recognise(const fs::path& weights) {
  std::error_code reported_later;
  const std::uintmax_t size = fs::file_size(weights, reported_later);
  for (const ModelInfo* model : Models()) {
    if (model->parts.back().bytes == size || model->quantised.bytes == size) return *model;
  }
  return DefaultModel();
}

std::vector<ModelPart> PartsInUse(const ModelInfo& model) {
  std::vector<ModelPart> parts(std::from_range, model.parts);
  parts.back() = model.quantised;
  return parts;
}

// Needs the folder's lock. Small weights stay, so that damage can be mended without a download.
void Quantise(const ModelInfo& model, const Job& job) {
  constexpr std::uint64_t kMostBytesKept = 100'000'000;
  const ModelPart& published = model.parts.back();
  const fs::path file = ModelFile(model);
  if (!Holds(file, model, model.quantised)) {
    try {
      fs::remove(Unfinished(file));
      WriteQuantised(PartFile::Installed(model, published).Content(), Unfinished(file), job);
    } catch (const std::system_error& error) {
      throw Error(fmt::format("Cannot write {}: {}.", file.string(), error.code().message()));
    }
    const PartFile checked(Unfinished(file), model, model.quantised, Checksum::kXxh3);
    PutInPlace(file);
  }
  if (published.bytes > kMostBytesKept) fs::remove(PartPath(model, published));
}

}  // namespace

fs::path ModelFile(const ModelInfo& model) {
  return DataFolder() / "models" / fs::path(model.name).filename() / model.quantised.name;
}

bool ModelInstalled(const ModelInfo& model) {
  std::error_code unreachable;
  return fs::exists(ModelFile(model), unreachable) ||
         fs::exists(PartPath(model, model.parts.back()), unreachable);
}

void FinishInstalling(const ModelInfo& model) {
  if (fs::exists(ModelFile(model)) || !ModelInstalled(model)) return;
  const FileLock lock = FileLock::Acquire(ModelFile(model).parent_path());
  Quantise(model, {});
}

bool HasReplacedModel(const ModelInfo& model) {
  std::error_code unreachable;
  return !model.replaces.empty() && fs::exists(ReplacedFolder(model) / kWeightsName, unreachable);
}

void CheckModel(const ModelInfo& model) {
  FinishInstalling(model);
  for (const ModelPart& part : PartsInUse(model)) PartFile::Installed(model, part);
}

void InstallModel(const ModelInfo& model, const Job& job) {
  const FileLock lock = LockFolder(model);
  for (const ModelPart& part : model.parts) {
    const fs::path file = PartPath(model, part);
    if (Holds(file, model, part)) continue;
    if (part.name == kWeightsName && Holds(ModelFile(model), model, model.quantised)) continue;
    std::string url = PartUrl(model, part, model.revision);
    try {
      Download(url, Unfinished(file), part.bytes, job);
    } catch (const Error&) {  // A mirror may hold only the main branch. The checksum decides.
      url = PartUrl(model, part, "main");
      Download(url, Unfinished(file), part.bytes, job);
    }
    if (!Holds(Unfinished(file), model, part)) {
      fs::remove(Unfinished(file));
      throw Error(fmt::format("The download of {} has the wrong checksum and was deleted.", url));
    }
    PutInPlace(file);
  }
  Quantise(model, job);
  RemoveReplacedModel(model);
}

const ModelInfo& InstallModelFrom(const fs::path& folder) {
  fs::path weights = fs::is_directory(folder) ? folder / kWeightsName : folder;
  if (!fs::exists(weights) && fs::exists(folder / kQuantisedName))
    weights = folder / kQuantisedName;
  const ModelInfo& model = Recognise(weights);
  std::vector<ModelPart> parts(std::from_range, model.parts);
  if (weights.filename() == kQuantisedName) parts = PartsInUse(model);
  std::vector<PartFile> sources;
  sources.reserve(parts.size());
  for (const ModelPart& part : parts) {
    sources.emplace_back(&part == &parts.back() ? weights : weights.parent_path() / part.name,
                         model, part, Checksum::kSha256);
  }
  const FileLock lock = LockFolder(model);
  for (const auto& [part, source] : std::views::zip(parts, sources)) {
    const fs::path file = PartPath(model, part);
    std::ofstream copy(Unfinished(file), std::ios::binary);
    if (!(copy << source.Content() << std::flush)) FailToWrite(Unfinished(file));
    PutInPlace(file);
  }
  Quantise(model, {});
  RemoveReplacedModel(model);
  return model;
}

void RemoveModel(const ModelInfo& model) {
  RemoveReplacedModel(model);
  if (!fs::exists(ModelFile(model).parent_path())) return;
  const FileLock lock = LockFolder(model);
  const auto remove = [&](const ModelPart& part) {
    fs::remove(PartPath(model, part));
    fs::remove(Unfinished(PartPath(model, part)));
  };
  std::ranges::for_each(model.parts, remove);
  remove(model.quantised);
}

}  // namespace akin
