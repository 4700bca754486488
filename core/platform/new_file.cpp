#include "core/platform/new_file.h"

#include <fcntl.h>
#include <fmt/core.h>

#include <cstring>

#include "core/base/types.h"
#include "core/platform/descriptor.h"

namespace akin {

void WriteNewFile(const std::filesystem::path& file, std::string_view content, mode_t permissions) {
  const Descriptor output(open(file.c_str(), O_CREAT | O_EXCL | O_WRONLY | O_CLOEXEC, permissions));
  if (!output && errno == EEXIST) {
    throw Error(fmt::format("{} already exists. Choose another name.", file.string()));
  }
  bool written = static_cast<bool>(output);
  while (written && !content.empty()) {
    const ssize_t count = write(output.Number(), content.data(), content.size());
    written = count > 0;
    if (written) content.remove_prefix(count);
  }
  if (written && fsync(output.Number()) == 0) return;
  const int error = errno;
  if (output) unlink(file.c_str());
  throw Error(fmt::format("Cannot write {}: {}.", file.string(), std::strerror(error)));
}

}  // namespace akin
