#pragma once

#include <string>
#include <string_view>

// A keyword is a path of levels, such as "Places|France|Paris".
namespace akin {

// Without empty levels, and without spaces around any.
std::string JoinLevels(std::string_view text);

// As a keyword is stored. Throws Error if the text cannot be one.
std::string TidyKeyword(std::string_view text);

// Whether `levels` are whole levels of the path, in a row: "France" and "France|Paris", not "Fr".
bool HasLevels(std::string_view path, std::string_view levels);

std::string_view LastLevel(std::string_view path);

}  // namespace akin
