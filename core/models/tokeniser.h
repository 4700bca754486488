#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "core/models/model_info.h"

namespace sentencepiece {
class SentencePieceProcessor;
}

namespace akin {

// In lower case, with composed accents and single spaces.
std::string CanonicalText(std::string_view text);

// How a model's training texts were laid out.
struct TextFormat {
  std::size_t length = 0;  // In tokens.
  int end = 0;             // The token that closes a text.
  int padding = 0;
};

// A model's SentencePiece vocabulary. Thread-safe.
class Tokeniser {
 public:
  Tokeniser(const ModelInfo& model, const ModelPart& vocabulary, const TextFormat& format);

  // The canonical text's first pieces, closed and padded. Throws Error if it has no word or symbol.
  std::vector<int> Encode(std::string_view text) const;

 private:
  std::shared_ptr<sentencepiece::SentencePieceProcessor> vocabulary_;
  TextFormat format_;
};

}  // namespace akin
