#pragma once

#include <cstddef>
#include <filesystem>
#include <nlohmann/json_fwd.hpp>
#include <string>
#include <string_view>

// Input from outside, which is refused with an Error as soon as it passes a limit.
namespace akin {

// The file may be a pipe. Messages call it "it".
std::string ReadUpTo(const std::filesystem::path& file, std::size_t most_megabytes);

inline constexpr int kDeepestJson = 32;

// Text that is not JSON gives a discarded value.
nlohmann::json ParseJsonUpTo(std::string_view text, std::size_t most_values);

}  // namespace akin
