#include "core/store/keywords/keyword_paths.h"

#include <fmt/core.h>

#include <algorithm>
#include <ranges>

#include "core/base/text.h"
#include "core/base/types.h"
#include "core/image/metadata.h"

namespace akin {

std::string JoinLevels(std::string_view text) {
  std::string path;
  for (const auto part : std::views::split(text, kKeywordSeparator)) {
    const std::string_view level(part.begin(), part.end());
    const std::size_t first = level.find_first_not_of(' ');
    if (first == std::string_view::npos) continue;
    if (!path.empty()) path += kKeywordSeparator;
    path += level.substr(first, level.find_last_not_of(' ') + 1 - first);
  }
  return path;
}

std::string TidyKeyword(std::string_view text) {
  constexpr std::size_t kLongest = 1000;
  constexpr int kMostLevels = 32;
  const std::string path = JoinLevels(text);
  if (path.empty()) throw Error("A keyword cannot be empty.");
  if (!IsUtf8(path) || std::ranges::any_of(path, [](unsigned char c) { return c < ' '; })) {
    throw Error("A keyword must be one line of text in UTF-8.");
  }
  if (path.size() > kLongest || std::ranges::count(path, kKeywordSeparator) >= kMostLevels) {
    throw Error(
        fmt::format("A keyword has at most {} bytes and {} levels.", kLongest, kMostLevels));
  }
  if (path.starts_with("darktable|")) throw Error("Keywords below darktable are that program's.");
  return ComposeAccents(path);
}

bool HasLevels(std::string_view path, std::string_view levels) {
  for (std::size_t at = path.find(levels); at != path.npos; at = path.find(levels, at + 1)) {
    const std::size_t end = at + levels.size();
    if ((at == 0 || path[at - 1] == kKeywordSeparator) &&
        (end == path.size() || path[end] == kKeywordSeparator)) {
      return true;
    }
  }
  return false;
}

std::string_view LastLevel(std::string_view path) {
  return path.substr(path.rfind(kKeywordSeparator) + 1);
}

}  // namespace akin
