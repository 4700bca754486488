#include "core/models/weights.h"

#include "core/models/installation.h"
#include "core/models/part_file.h"
#include "core/models/safetensors.h"

namespace akin {

struct Weights::Tensors {
  PartFile file;
  std::map<std::string, Tensor> by_name = ReadSafetensors(file.Content());
};

Weights::Weights(const ModelInfo& model) {
  FinishInstalling(model);
  tensors_ = std::make_shared<const Tensors>(PartFile::Installed(model, model.quantised));
}

Weights Weights::operator/(const std::string& name) const {
  Weights below = *this;
  below.prefix_ += name + ".";
  return below;
}

std::span<const float> Weights::Values(const std::string& name) const {
  return tensors_->by_name.at(prefix_ + name).As<float>();
}

Eigen::Map<const Matrix> Weights::Rows(const std::string& name, Eigen::Index width) const {
  return {Values(name).data(), std::ssize(Values(name)) / width, width};
}

QuantisedWeights Weights::Quantised(const std::string& name) const {
  return {tensors_->by_name.at(prefix_ + name + ".weight.levels").As<std::int8_t>(),
          Values(name + ".weight.steps"), Values(name + ".weight.sums")};
}

Linear Weights::Layer(const std::string& name) const {
  return {Quantised(name), Values(name + ".bias")};
}

LayerNorm Weights::Norm(const std::string& name) const {
  return {Values(name + ".weight"), Values(name + ".bias")};
}

Matrix Weights::EmbedPatches(const std::string& name, const Matrix& patches) const {
  return DotProducts(patches, Rows(name + ".weight", patches.cols())).rowwise() +
         AsRow(Values(name + ".bias"));
}

}  // namespace akin
