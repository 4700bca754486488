#pragma once

#include <filesystem>
#include <memory>
#include <stop_token>

#include "core/image/decoder.h"
#include "core/image/tag_request.h"

namespace akin {

// Has Exiv2 compose metadata, in a worker process as for a Decoder.
class TagWriter {
 public:
  explicit TagWriter(DecoderOptions options = {});
  ~TagWriter();

  // The new bytes. They are empty if a sidecar needs no change, or if a copy's format takes no
  // keywords. Throws DecodeError, also for a sidecar that cannot be parsed.
  std::string Compose(const std::filesystem::path& picture, const TagRequest& request,
                      const std::stop_token& stop = {});

 private:
  std::unique_ptr<Worker> worker_;
};

}  // namespace akin
