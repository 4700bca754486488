#include "core/models/weights.h"

#include <cstring>
#include <nlohmann/json.hpp>

#include "core/models/part_file.h"

namespace akin {

struct Weights::Tensors {
  PartFile file;
  std::map<std::string, std::span<const float>> by_name;
};

// A safetensors file holds the header's length, a JSON header, and the tensors' float32 values. The
// checksum vouches for all of it.
Weights::Weights(const ModelInfo& model) {
  Tensors tensors{PartFile::Installed(model, model.parts.back())};
  std::uint64_t header_size = 0;
  std::memcpy(&header_size, tensors.file.Content().data(), sizeof header_size);
  const char* header = tensors.file.Content().data() + sizeof header_size;
  const char* data = header + header_size;
  nlohmann::json entries = nlohmann::json::parse(header, data);
  entries.erase("__metadata__");
  for (const auto& [name, entry] : entries.items()) {
    const auto [begin, end] = entry.at("data_offsets").get<std::array<std::size_t, 2>>();
    tensors.by_name[name] = {reinterpret_cast<const float*>(data + begin),
                             (end - begin) / sizeof(float)};
  }
  tensors_ = std::make_shared<const Tensors>(std::move(tensors));
}

Weights Weights::operator/(const std::string& name) const {
  Weights below = *this;
  below.prefix_ += name + ".";
  return below;
}

std::span<const float> Weights::Values(const std::string& name) const {
  return tensors_->by_name.at(prefix_ + name);
}

Eigen::Map<const Matrix> Weights::Rows(const std::string& name, Eigen::Index width) const {
  return {Values(name).data(), std::ssize(Values(name)) / width, width};
}

Affine Weights::Layer(const std::string& name) const {
  return {Values(name + ".weight"), Values(name + ".bias")};
}

}  // namespace akin
