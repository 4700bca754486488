#include "core/search/words_query.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "core/base/text.h"

namespace akin {
namespace {

constexpr std::string_view kBlanks = " \t\r\n";

// The models take no notice of negation, so it is found here, in the commonest languages.
constexpr auto kNegations = std::to_array<std::string_view>(
    {"without", "except", "with no", "but no", "but not", "and no", "ohne", "sans", "sin", "senza",
     "sem", "zonder", "utan", "uten", "uden", "bez", "без"});
constexpr auto kConjunctions = std::to_array<std::string_view>(
    {"and", "or", "nor", "und", "oder", "et", "ou", "ni", "y", "o", "e", "и", "или"});

struct Token {
  std::string text;
  bool quoted = false;
  bool dashed = false;
  bool ends_item = false;  // A comma follows.
};

std::vector<Token> SplitWords(std::string_view text) {
  std::vector<Token> tokens;
  while (true) {
    text.remove_prefix(std::min(text.find_first_not_of(kBlanks), text.size()));
    if (text.empty()) return tokens;
    Token token{.dashed =
                    text.size() > 1 && text[0] == '-' &&
                    std::string_view(" \t\r\n-0123456789").find(text[1]) == std::string_view::npos};
    text.remove_prefix(token.dashed ? 1 : 0);
    token.quoted = text.starts_with('"') && text.find('"', 1) != std::string_view::npos;
    text.remove_prefix(token.quoted ? 1 : 0);
    const std::size_t end =
        std::min(text.find_first_of(token.quoted ? "\"" : kBlanks), text.size());
    token.text = text.substr(0, end);
    token.ends_item = !token.quoted && token.text.ends_with(',');
    text.remove_prefix(end + (token.quoted ? 1 : 0));
    if (token.text.find_first_not_of(kBlanks) != std::string::npos)
      tokens.push_back(std::move(token));
  }
}

// How many of the first tokens spell one of the phrases, with something after them; else 0.
std::size_t PhraseLength(std::span<const Token> tokens, std::span<const std::string_view> phrases) {
  std::string spelled;
  for (std::size_t length = 1; length <= 2 && length < tokens.size(); ++length) {
    const Token& token = tokens[length - 1];
    if (token.quoted || token.dashed) break;
    spelled += (length > 1 ? " " : "") + FoldName(token.text);
    if (std::ranges::find(phrases, spelled) != phrases.end()) return length;
  }
  return 0;
}

void AppendWord(std::string& words, const std::string& word) {
  words += words.empty() ? word : " " + word;
}

}  // namespace

std::vector<Example> ParseWords(std::string_view text) {
  const std::vector<Token> tokens = SplitWords(text);
  std::vector<Example> examples(1);
  std::size_t current = 0;  // The example that plain words are added to.
  const auto avoid_next = [&] {
    current = examples.size();
    examples.push_back({.negated = true});
  };
  for (std::span rest(tokens); !rest.empty();) {
    const std::size_t negation = PhraseLength(rest, kNegations);
    const std::size_t conjunction = current > 0 ? PhraseLength(rest, kConjunctions) : 0;
    if (negation + conjunction > 0) {
      avoid_next();
    } else if (const Token& token = rest.front(); token.dashed) {
      examples.push_back({.words = token.text, .negated = true});
    } else {
      AppendWord(examples[current].words, token.text);
      if (token.ends_item && current > 0) avoid_next();
    }
    rest = rest.subspan(std::max<std::size_t>({negation, conjunction, 1}));
  }
  for (Example& example : examples) {
    if (example.words.ends_with(',')) example.words.pop_back();
  }
  std::erase_if(examples, [](const Example& example) { return example.words.empty(); });
  if (examples.empty()) throw Error("The words are blank.");
  return examples;
}

Example WordsToAvoid(std::string_view text) {
  if (text.find_first_not_of(kBlanks) == std::string_view::npos)
    throw Error("The words are blank.");
  return {.words = std::string(text), .negated = true};
}

std::string WordsText(std::span<const Example> examples) {
  std::string text;
  for (const Example& example : examples) {
    if (example.words.find_first_not_of(" \t\r\n,\"") == std::string::npos) continue;
    const std::string dash = example.negated ? "-" : "";
    const std::vector<Example> bare = ParseWords(dash + example.words);
    const bool reads_back = bare.size() == 1 && bare.front() == example;
    AppendWord(text,
               reads_back ? dash + example.words : fmt::format("{}\"{}\"", dash, example.words));
  }
  return text;
}

}  // namespace akin
