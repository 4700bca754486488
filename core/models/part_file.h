#pragma once

#include <filesystem>
#include <memory>
#include <string_view>

#include "core/base/types.h"
#include "core/models/model_info.h"
#include "core/platform/file.h"

namespace akin {

// A file that is readable, but is not the one that the model's table describes.
class WrongPart : public Error {
 public:
  using Error::Error;
};

enum class Checksum { kSha256, kXxh3 };

// One of a model's files, mapped into memory and known to have the pinned checksum.
class PartFile {
 public:
  PartFile(const std::filesystem::path& file, const ModelInfo& model, const ModelPart& part,
           Checksum checksum);
  // Its error says how to mend a damaged file.
  static PartFile Installed(const ModelInfo& model, const ModelPart& part);

  std::string_view Content() const { return mapping_.Content(); }

 private:
  MappedFile mapping_;
};

}  // namespace akin
