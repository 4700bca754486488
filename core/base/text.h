#pragma once

#include <string>
#include <string_view>

namespace akin {

bool IsUtf8(std::string_view text);

// Unicode's form C. Text that is not UTF-8 stays as it is.
std::string ComposeAccents(const std::string& text);

// The same for all spellings that differ only in case or in how accents are composed.
std::string FoldName(std::string_view name);

// Bytes that sort folded names with 9 before 10.
std::string SortKey(std::string_view folded_name);

std::string ToBase64(std::string_view bytes);
std::string FromBase64(const std::string& text);

}  // namespace akin
