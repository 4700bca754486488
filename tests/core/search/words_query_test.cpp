#include "core/search/words_query.h"

#include <gmock/gmock.h>

namespace akin {
namespace {

// Things to avoid start with "!".
std::vector<std::string> Parsed(std::string_view text) {
  std::vector<std::string> parts;
  for (const Example& example : ParseWords(text))
    parts.push_back((example.negated ? "!" : "") + example.words);
  return parts;
}

TEST(ParseWords, FindsWhatToAvoidAndWritesItBack) {
  const std::vector<std::pair<std::string_view, std::vector<std::string>>> cases = {
      {"  a red   car ", {"a red car"}},
      {"beach without people", {"beach", "!people"}},
      {"Beach, WITHOUT people, dogs or red boats", {"Beach", "!people", "!dogs", "!red boats"}},
      {"a street with no cars", {"a street", "!cars"}},
      {"Strand ohne Menschen", {"Strand", "!Menschen"}},
      {"пляж БЕЗ людей", {"пляж", "!людей"}},
      {R"(sofa -cat -"red cushion" indoors)", {"sofa indoors", "!cat", "!red cushion"}},
      {"-cat", {"!cat"}},
      {"salt and pepper", {"salt and pepper"}},
      {"no parking sign", {"no parking sign"}},
      {"black-and-white dog at -5 degrees - outside",
       {"black-and-white dog at -5 degrees - outside"}},
      {R"("doctors without borders" van)", {"doctors without borders van"}},
      {"a 12\" record", {"a 12\" record"}},
      {"do without", {"do without"}}};
  for (const auto& [text, expected] : cases) {
    EXPECT_EQ(Parsed(text), expected) << text;
    EXPECT_EQ(Parsed(WordsText(ParseWords(text))), expected) << text;
  }
  for (const char* blank : {"", " \t", "\"\"", "-\" \""})
    EXPECT_THROW(ParseWords(blank), Error) << blank;
}

}  // namespace
}  // namespace akin
