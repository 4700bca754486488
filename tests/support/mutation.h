#pragma once

#include <array>
#include <nlohmann/json.hpp>
#include <random>
#include <string>
#include <string_view>

// Seeded fuzzing: inputs that are nearly right reach further into a parser than noise does.
namespace akin::test {

// Cuts, repeats or changes a few stretches of the text.
inline std::string Mutated(std::string text, std::mt19937& random) {
  constexpr std::string_view kSpecial = ",;\t|\"'\r\n .\\/-[]{}:09\xFF\xC3";
  for (auto edits = 1 + random() % 4; edits > 0; --edits) {
    const std::size_t at = random() % (text.size() + 1);
    const std::size_t length = random() % 12;
    const std::array<std::string, 3> replacements = {
        "", text.substr(random() % (text.size() + 1), length),
        std::string(1, kSpecial[random() % kSpecial.size()])};
    const std::string& replacement = replacements[random() % replacements.size()];
    text.replace(at, random() % 2 == 0 ? length : 0, replacement);
  }
  return text;
}

// Puts a value of any type in the place of one of the document's, at any depth.
inline nlohmann::json WithOddValue(nlohmann::json document, std::mt19937& random) {
  static const auto kOdd = nlohmann::json::parse(
      R"([null, true, -1, 0, 7, 0.5, 1e300, 18446744073709551615, -9223372036854775808, "", "/",
          "a\u0000b", [], [[]], [0, 0, 0, 0], {}, {"thumbnail": 9}, {"at": 0}])");
  nlohmann::json* value = &document;
  do {
    value = &*std::next(value->begin(), random() % value->size());
  } while (value->is_structured() && !value->empty() && random() % 8 != 0);
  *value = kOdd[random() % kOdd.size()];
  return document;
}

}  // namespace akin::test
