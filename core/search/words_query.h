#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/store/search_request.h"

namespace akin {

// What the user typed, as examples: the words to look for, if any, and then each thing to avoid.
// Those follow a dash, as in `beach -people -"red car"`, or a word such as "without". Whatever is
// in double quotes is taken as it stands. Throws Error if the text is blank.
std::vector<Example> ParseWords(std::string_view text);

// Something to avoid, taken as it stands. Throws Error if it is blank.
Example WordsToAvoid(std::string_view text);

// The text that ParseWords turns into the words among these examples.
std::string WordsText(std::span<const Example> examples);

}  // namespace akin
