#include "core/models/tokens.h"

#include <glib.h>
#include <sentencepiece_processor.h>

#include <algorithm>
#include <memory>

#include "core/models/part_file.h"

namespace akin {
namespace {

using GlibText = std::unique_ptr<char, decltype(&g_free)>;
using Vocabulary = sentencepiece::SentencePieceProcessor;

std::unique_ptr<const Vocabulary> LoadVocabulary() {
  const PartFile file = PartFile::Installed(kWordsModel, kWordsModel.parts.front());
  auto vocabulary = std::make_unique<Vocabulary>();
  const auto status = vocabulary->LoadFromSerializedProto(file.Content());
  if (!status.ok())
    throw Error("The words model's vocabulary cannot be read: " + status.ToString());
  return vocabulary;
}

}  // namespace

std::string CanonicalText(std::string_view text) {
  if (text.empty()) return {};
  const GlibText valid(g_utf8_make_valid(std::string(text).c_str(), std::ssize(text)), g_free);
  const GlibText lower(g_utf8_strdown(valid.get(), -1), g_free);
  std::string canonical;
  for (const char* at = lower.get(); *at != 0; at = g_utf8_next_char(at)) {
    if (g_unichar_isspace(g_utf8_get_char(at)) != 0) {
      if (!canonical.empty() && !canonical.ends_with(' ')) canonical += ' ';
    } else if (!g_ascii_ispunct(*at)) {
      canonical.append(at, g_utf8_next_char(at) - at);
    }
  }
  if (canonical.ends_with(' ')) canonical.pop_back();
  return canonical;
}

TextTokens Tokenise(std::string_view text) {
  static const std::unique_ptr<const Vocabulary> vocabulary = LoadVocabulary();
  const std::vector<int> pieces = vocabulary->EncodeAsIds(CanonicalText(text));
  const int space = vocabulary->PieceToId("▁");
  if (std::ranges::all_of(pieces, [&](int id) { return id == space || vocabulary->IsByte(id); })) {
    throw Error("There are no words here that the model can read. It knows English.");
  }
  TextTokens tokens;
  tokens.fill(vocabulary->eos_id());
  std::copy_n(pieces.begin(), std::min(pieces.size(), tokens.size() - 1), tokens.begin());
  return tokens;
}

}  // namespace akin
