#include "app/decoder/task.h"

#include <fmt/core.h>

#include <algorithm>

namespace akin::decoder {

using protocol::Status;

// A pixel of the result exists up to three times: before and after colour conversion, and in the
// client.
constexpr std::int64_t kResultBytes = 3 * 3;

Failure Damaged(std::string_view detail) {
  detail = detail.substr(0, detail.find('\n'));
  return {Status::kBadFile, fmt::format("The file is damaged or of an unknown kind ({}).", detail)};
}

Failure UnknownFormat(std::int64_t file_size) {
  return {Status::kBadFile, file_size == 0 ? "The file is empty."
                                           : "It is not a picture in a format that Akin reads."};
}

int Task::Shrink(Size full) const {
  constexpr double kRoom = 1.4;
  constexpr std::int64_t kMostResultPixels = protocol::kMemoryBudget / kResultBytes * 4 / 5;
  int least = 1;  // A power of two, as JPEG needs.
  while (full.Pixels() / least / least > kMostResultPixels) least *= 2;
  return std::max(least,
                  static_cast<int>(std::max(full.width, full.height) / (kRoom * longest_side)));
}

void Task::Admit(Size full, std::int64_t working_bytes, int shrink) const {
  if (full.width <= 0 || full.height <= 0) throw Damaged("it has no pixels");
  if (full.Pixels() > protocol::kMaxPixels) {
    throw Failure{Status::kBadFile,
                  fmt::format("At {}x{} pixels it is over the limit of {} megapixels.", full.width,
                              full.height, protocol::kMaxPixels / 1'000'000)};
  }
  const std::int64_t needed = working_bytes + kResultBytes * full.Pixels() / shrink / shrink;
  if (needed > protocol::kMemoryBudget) {
    throw Failure{
        Status::kBadFile,
        fmt::format("At {}x{} pixels this format needs {} MB, over the limit of {} MB.", full.width,
                    full.height, needed / 1'000'000, protocol::kMemoryBudget / 1'000'000)};
  }
  if (needed > allowance) throw Failure{.status = Status::kNeedsMemory, .memory_needed = needed};
}

}  // namespace akin::decoder
