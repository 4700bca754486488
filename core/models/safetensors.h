#pragma once

#include <cstddef>
#include <filesystem>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/job.h"

namespace akin {

struct Tensor {
  template <class Value>
  std::span<const Value> As() const {
    return {reinterpret_cast<const Value*>(bytes.data()), bytes.size() / sizeof(Value)};
  }

  std::vector<std::size_t> shape;
  std::string_view bytes;
};

// The tensors in a file whose checksum has been checked.
std::map<std::string, Tensor> ReadSafetensors(std::string_view file);

// Writes a publisher's file of float32 again, with each layer's matrix NAME as NAME.levels,
// NAME.steps and NAME.sums; see WeightQuantisation. The result is the same on every machine.
void WriteQuantised(std::string_view file, const std::filesystem::path& output, const Job& job);

}  // namespace akin
