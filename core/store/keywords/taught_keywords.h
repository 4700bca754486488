#pragma once

#include <span>
#include <string>
#include <vector>

#include "core/store/keywords/keywords.h"
#include "core/store/search_request.h"

// Keywords that Akin learns from the user's decisions, and suggests for further pictures.
namespace akin {

// Makes the keyword a taught one. The pictures that the search asks with or marks relevant get it,
// those marked irrelevant are rejected, and its words and outside examples are kept with it.
// Returns the change that undoes the decisions. Throws, and changes nothing, if RequestForKeyword
// would have nothing to ask with.
TagChange TeachKeyword(Collection& collection, std::string_view keyword,
                       const SearchRequest& search = {}, bool can_use_words = true);

// It is suggested no more. Pictures that have it keep it.
void ForgetTeaching(Collection& collection, const std::string& keyword);

// The search for more pictures with this keyword. It leaves out all that the user has decided on.
// With no example at all it asks with the keyword's name, if it `can_use_words`.
SearchRequest RequestForKeyword(const Collection& collection, const std::string& keyword,
                                bool can_use_words);

// Those whose suggestions were made before the last change of the pictures or of the decisions.
std::vector<std::string> KeywordsToSuggestAnew(const Collection& collection);

// `revision` is the collection's, from before the search.
void StoreSuggestions(Collection& collection, const std::string& keyword,
                      std::span<const PictureId> pictures, std::int64_t revision);

std::vector<std::string> SuggestedKeywords(const Collection& collection, PictureId picture);

}  // namespace akin
