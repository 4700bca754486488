#include "core/models/safetensors.h"

#include <cstring>
#include <nlohmann/json.hpp>

#include "core/models/linear.h"
#include "core/platform/file.h"

// A file holds the header's length in 8 bytes, a JSON header, and the tensors' values.
namespace akin {
namespace {

bool IsLayerMatrix(std::string_view name, const Tensor& tensor) {
  return tensor.shape.size() == 2 && name.ends_with(".weight") && !name.contains("position");
}

class SafetensorsWriter {
 public:
  explicit SafetensorsWriter(const std::filesystem::path& file)
      : file_(OutputFile::CreatePrivate(file)) {}

  template <class Value>
  void Add(const std::string& name, const std::vector<std::size_t>& shape, const Value* values,
           std::size_t count) {
    const std::size_t begin = std::exchange(size_, size_ + count * sizeof(Value));
    file_.WriteAt(kDataOffset + begin, values, size_ - begin);
    header_[name] = {{"dtype", sizeof(Value) == 1 ? "I8" : "F32"},
                     {"shape", shape},
                     {"data_offsets", {begin, size_}}};
  }

  void Finish() {
    std::string text = header_.dump();
    const std::uint64_t length = kDataOffset - sizeof length;
    if (text.size() > length) throw std::length_error("A model has too many tensors.");
    text.resize(length, ' ');
    file_.WriteAt(0, &length, sizeof length);
    file_.WriteAt(sizeof length, text.data(), length);
  }

 private:
  static constexpr std::size_t kDataOffset = 128 << 10;

  OutputFile file_;
  nlohmann::json header_;
  std::size_t size_ = 0;
};

}  // namespace

std::map<std::string, Tensor> ReadSafetensors(std::string_view file) {
  std::uint64_t length = 0;
  std::memcpy(&length, file.data(), sizeof length);
  nlohmann::json header = nlohmann::json::parse(file.substr(sizeof length, length));
  header.erase("__metadata__");
  file.remove_prefix(sizeof length + length);
  std::map<std::string, Tensor> tensors;
  for (const auto& [name, entry] : header.items()) {
    const auto [begin, end] = entry.at("data_offsets").get<std::array<std::size_t, 2>>();
    tensors[name] = {entry.at("shape"), file.substr(begin, end - begin)};
  }
  return tensors;
}

void WriteQuantised(std::string_view file, const std::filesystem::path& output, const Job& job) {
  SafetensorsWriter writer(output);
  for (const auto& [name, tensor] : ReadSafetensors(file)) {
    job.ThrowIfCancelled();
    const std::span values = tensor.As<float>();
    if (!IsLayerMatrix(name, tensor)) {
      writer.Add(name, tensor.shape, values.data(), values.size());
      continue;
    }
    const std::size_t rows = tensor.shape[0];
    const WeightQuantisation matrix(Matrix::Map(values.data(), rows, tensor.shape[1]));
    writer.Add(name + ".levels", tensor.shape, matrix.levels.data(), values.size());
    writer.Add(name + ".steps", {rows}, matrix.steps.data(), rows);
    writer.Add(name + ".sums", {rows}, matrix.sums.data(), rows);
  }
  writer.Finish();
}

}  // namespace akin
