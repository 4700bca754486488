#include "core/models/model_info.h"

#include <algorithm>
#include <vector>

#include "core/models/installation.h"

namespace akin {
namespace {

std::vector<const ModelInfo*>& RegisteredModels() {
  static std::vector<const ModelInfo*> models;
  return models;
}

}  // namespace

std::uint64_t ModelInfo::DownloadSize() const {
  std::uint64_t bytes = 0;
  for (const ModelPart& part : parts) bytes += part.bytes;
  return bytes;
}

ModelRegistration::ModelRegistration(const ModelInfo& model, Extractor (*make)()) noexcept {
  RegisteredModels().push_back(&model);
  std::ranges::sort(RegisteredModels(), {}, &ModelInfo::DownloadSize);
  Extractor extractor = make();
  extractor.key = model.family;
  extractor.schedule = Schedule::kDeferred;
  extractor.model_title = model.title;
  extractor.is_available = [&model] { return ModelInstalled(model); };
  RegisterExtractor(std::move(extractor));
}

std::span<const ModelInfo* const> Models() { return RegisteredModels(); }

const ModelInfo* FindModel(std::string_view name) {
  for (const ModelInfo* model : Models()) {
    if (name == model->key || name == model->name) return model;
  }
  return nullptr;
}

const ModelInfo& ModelForWords() {
  return **std::ranges::find_if(RegisteredModels(), &ModelInfo::ReadsWords);
}

}  // namespace akin
