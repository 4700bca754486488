#pragma once

#include <filesystem>
#include <string>
#include <string_view>

// JSON holds only Unicode, while a path is any bytes.
namespace akin {

// An absolute path as it is if that is valid UTF-8, and otherwise as a percent-encoded file:// URI.
std::string PathToJson(const std::filesystem::path& path);

// The reverse. Takes relative paths too.
std::filesystem::path PathFromJson(std::string_view text);

}  // namespace akin
