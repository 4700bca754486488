#include "core/models/tokeniser.h"

#include <glib.h>
#include <sentencepiece_processor.h>

#include <algorithm>

#include "core/base/text.h"
#include "core/models/part_file.h"

namespace akin {

std::string CanonicalText(std::string_view text) {
  using GlibText = std::unique_ptr<char, decltype(&g_free)>;
  if (text.empty()) return {};
  const GlibText valid(g_utf8_make_valid(std::string(text).c_str(), std::ssize(text)), g_free);
  const GlibText lower(g_utf8_strdown(valid.get(), -1), g_free);
  std::string canonical;
  for (const char* at = lower.get(); *at != 0; at = g_utf8_next_char(at)) {
    if (g_unichar_isspace(g_utf8_get_char(at)) == 0) {
      canonical.append(at, g_utf8_next_char(at) - at);
    } else if (!canonical.empty() && !canonical.ends_with(' ')) {
      canonical += ' ';
    }
  }
  if (canonical.ends_with(' ')) canonical.pop_back();
  return ComposeAccents(canonical);
}

Tokeniser::Tokeniser(const ModelInfo& model, const ModelPart& vocabulary, const TextFormat& format)
    : vocabulary_(std::make_shared<sentencepiece::SentencePieceProcessor>()), format_(format) {
  const PartFile file = PartFile::Installed(model, vocabulary);
  const auto status = vocabulary_->LoadFromSerializedProto(file.Content());
  if (!status.ok()) throw Error("The model's vocabulary cannot be read: " + status.ToString());
}

std::vector<int> Tokeniser::Encode(std::string_view text) const {
  const std::string canonical = CanonicalText(text);
  if (std::ranges::all_of(canonical, [](char c) { return c == ' ' || g_ascii_ispunct(c); })) {
    throw Error("There are no words here that the model can read.");
  }
  std::vector<int> tokens = vocabulary_->EncodeAsIds(canonical);
  tokens.resize(std::min(tokens.size(), format_.length - 1));
  tokens.push_back(format_.end);
  tokens.resize(format_.length, format_.padding);
  return tokens;
}

}  // namespace akin
