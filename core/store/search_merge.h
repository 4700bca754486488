#pragma once

#include "core/store/saved_searches.h"

namespace akin {

// Two programs have changed one search, starting from `base`. Gives `mine` the changes that led to
// `theirs`, in every step, so that undo does not take them back. Where both changed one picture's
// mark or one setting, `mine` holds.
void MergeChanges(SavedSearch& mine, const SearchRequest& base, const SearchRequest& theirs);

}  // namespace akin
