#include "core/base/limited_input.h"

#include <fmt/core.h>

#include <array>
#include <cstring>
#include <fstream>
#include <nlohmann/json.hpp>

#include "core/base/types.h"

namespace akin {

std::string ReadUpTo(const std::filesystem::path& file, std::size_t most_megabytes) {
  const auto require_fit = [&](std::uintmax_t bytes) {
    if (bytes > most_megabytes << 20) {
      throw Error(fmt::format("It is larger than {} MB.", most_megabytes));
    }
  };
  std::string text;
  std::error_code no_size;
  if (const std::uintmax_t size = std::filesystem::file_size(file, no_size); !no_size) {
    require_fit(size);
    text.reserve(size);
  }
  std::ifstream stream(file, std::ios::binary);
  for (std::array<char, 4096> block{}; stream;) {
    const std::size_t count = stream.read(block.data(), block.size()).gcount();
    require_fit(text.size() + count);
    text.append(block.data(), count);
  }
  if (!stream.eof()) throw Error(fmt::format("{}.", std::strerror(errno)));
  return text;
}

// The library copies and compares values by recursion, and has no limits of its own.
nlohmann::json ParseJsonUpTo(std::string_view text, std::size_t most_values) {
  std::ptrdiff_t depth = 0;
  std::size_t values = 0;
  bool in_string = false;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const char c = text[i];
    if (c == '"') in_string = !in_string;
    if (c == '\\') ++i;
    if (in_string) continue;
    const bool opens = c == '[' || c == '{';
    if (c == ']' || c == '}') --depth;
    if (opens && ++depth > kDeepestJson) {
      throw Error(fmt::format("The JSON is nested more than {} deep.", kDeepestJson));
    }
    if ((opens || c == ',') && ++values > most_values) {
      throw Error(fmt::format("The JSON has more than {} values.", most_values));
    }
  }
  return nlohmann::json::parse(text, nullptr, /*allow_exceptions=*/false);
}

}  // namespace akin
