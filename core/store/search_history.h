#pragma once

#include <span>

#include "core/store/saved_searches.h"

namespace akin {

// How a search changes, whichever program changes it.

// What a picture is to a search.
enum class Role { kNone, kQuery, kRelevant, kIrrelevant };

const std::vector<Example>& ExamplesIn(const SearchRequest& request, Role role);
std::size_t CountExamples(const SearchRequest& request);

// Nothing is asked or marked; for a saved search, in any of its steps.
bool IsBlank(const SearchRequest& request);
bool IsBlank(const SavedSearch& search);

// Gives the examples this role in place of any mark that their pictures have. A picture of the
// query is not marked.
void AssignRole(SearchRequest& request, std::span<const Example> examples, Role role);

// Adds `more`'s query and marks. A picture that it names loses the mark that it had.
void AddExamples(SearchRequest& request, const SearchRequest& more);

// The step follows the present one, in place of those that were undone.
void AddStep(SavedSearch& search, SearchStep step);

// The step with which the present round began. Its marks are those that were ranked.
const SearchStep& RoundStart(const SavedSearch& search);

}  // namespace akin
