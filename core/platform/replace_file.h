#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace akin {

// Failures in this header are thrown as std::system_error.

// Nothing if there is no such file. Fails if it is no regular file, or larger than `most` bytes.
std::optional<std::string> ReadSmallFile(const std::filesystem::path& file, std::size_t most);

// Gives the file this content in one step, which no kill or power cut can leave half done. Returns
// false, and changes nothing, unless it still holds what is `expected`. It keeps its permissions,
// and a link stays a link.
bool ReplaceFile(const std::filesystem::path& file, const std::optional<std::string>& expected,
                 std::string_view content);

}  // namespace akin
