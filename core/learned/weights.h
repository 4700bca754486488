#pragma once

#include <filesystem>

#include "core/base/types.h"
#include "core/learned/network.h"

namespace akin {

// A file that is readable, but is not the one that kModel describes.
class WrongWeights : public Error {
 public:
  using Error::Error;
};

// The content of the model's safetensors file, known to have the pinned checksum.
class Weights {
 public:
  explicit Weights(const std::filesystem::path& file);
  static Weights Installed();  // Its error says how to mend a damaged file.

  const Bytes& Content() const { return content_; }
  Tensors Parse() const;  // They point into this object.

 private:
  Bytes content_;
};

}  // namespace akin
