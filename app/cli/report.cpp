#include "app/cli/report.h"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "core/base/json_paths.h"

namespace akin::cli {

std::string Printable(std::string_view text) {
  std::string line;
  for (const unsigned char byte : text) {
    if (byte < ' ' || byte == 0x7F) {
      line += fmt::format("\\x{:02x}", byte);
    } else {
      line += static_cast<char>(byte);
    }
  }
  return line;
}

std::string Counted(std::size_t count, std::string_view one, std::string_view several) {
  return fmt::format("{} {}", count, count == 1 ? one : several);
}

nlohmann::ordered_json PathsToJson(std::span<const std::filesystem::path> paths) {
  auto list = nlohmann::ordered_json::array();
  for (const std::filesystem::path& path : paths) list.push_back(PathToJson(path));
  return list;
}

nlohmann::ordered_json SkippedToJson(std::span<const SkippedFile> skipped) {
  auto list = nlohmann::ordered_json::array();
  for (const auto& [path, reason] : skipped) {
    list.push_back({{"path", PathToJson(path)}, {"reason", reason}});
  }
  return list;
}

void PrintSkipped(std::span<const SkippedFile> skipped) {
  for (const auto& [path, reason] : skipped) {
    fmt::print(stderr, "Skipped {}: {}\n", Printable(path.native()), Printable(reason));
  }
}

}  // namespace akin::cli
