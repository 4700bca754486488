#include "core/base/text.h"

#include <glib.h>

#include <algorithm>
#include <memory>

#include "core/base/json_paths.h"
#include "core/base/types.h"

namespace akin {
namespace {

using GlibText = std::unique_ptr<char, decltype(&g_free)>;

GlibText Owned(char* text) { return {text, g_free}; }

}  // namespace

bool IsUtf8(std::string_view text) {
  return text.empty() || g_utf8_validate_len(text.data(), text.size(), nullptr) != FALSE;
}

std::string ComposeAccents(const std::string& text) {
  return IsUtf8(text) ? Owned(g_utf8_normalize(text.c_str(), -1, G_NORMALIZE_NFC)).get() : text;
}

std::string FoldName(std::string_view name) {
  if (name.empty()) return {};
  const GlibText valid = Owned(g_utf8_make_valid(name.data(), name.size()));
  const GlibText folded = Owned(g_utf8_casefold(valid.get(), -1));
  return Owned(g_utf8_normalize(folded.get(), -1, G_NORMALIZE_NFKD)).get();
}

// A number becomes '0', its count of digits, and its digits, without leading zeros.
std::string SortKey(std::string_view folded_name) {
  std::string key;
  for (std::string_view rest = folded_name; !rest.empty();) {
    const std::size_t digits = std::min(rest.find_first_not_of("0123456789"), rest.size());
    if (digits == 0) {
      key += rest.front();
    } else {
      const std::size_t zeros = std::min(rest.find_first_not_of('0'), digits);
      key += {'0', static_cast<char>(digits - zeros)};
      key += rest.substr(zeros, digits - zeros);
    }
    rest.remove_prefix(std::max<std::size_t>(digits, 1));
  }
  return key;
}

std::string ToBase64(std::string_view bytes) {
  return Owned(g_base64_encode(reinterpret_cast<const guchar*>(bytes.data()), bytes.size())).get();
}

std::string FromBase64(const std::string& text) {
  gsize size = 0;
  const GlibText bytes = Owned(reinterpret_cast<char*>(g_base64_decode(text.c_str(), &size)));
  return {bytes.get(), size};
}

std::string PathToJson(const std::filesystem::path& path) {
  if (IsUtf8(path.native())) return path;
  const std::filesystem::path absolute = std::filesystem::absolute(path);
  return std::string("file://") + Owned(g_uri_escape_string(absolute.c_str(), "/", FALSE)).get();
}

std::filesystem::path PathFromJson(std::string_view text) {
  if (text.find('\0') != std::string_view::npos) throw Error("A path holds a null character.");
  if (!text.starts_with("file:///")) return text;
  text.remove_prefix(std::string_view("file://").size());
  const GlibText path = Owned(g_uri_unescape_string(std::string(text).c_str(), nullptr));
  return path ? path.get() : text;
}

}  // namespace akin
