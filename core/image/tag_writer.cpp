#include "core/image/tag_writer.h"

#include "core/image/metadata_json.h"
#include "core/image/worker.h"

namespace akin {

TagWriter::TagWriter(DecoderOptions options)
    : worker_(std::make_unique<Worker>(std::move(options))) {}
TagWriter::~TagWriter() = default;

std::string TagWriter::Compose(const std::filesystem::path& picture, const TagRequest& request,
                               const std::stop_token& stop) {
  return worker_->Ask(picture, {}, stop, nlohmann::json(request).dump() + '\n' + request.content)
      .text;
}

}  // namespace akin
