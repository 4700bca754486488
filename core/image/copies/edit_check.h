#pragma once

#include "core/base/types.h"

namespace akin {

// Whether a picture that has taken another's place is an edit of it, rather than unrelated. Takes
// their thumbnails. Unlike Verify, it allows for retouching and for things painted in, but not for
// other words on a page or screen of the same layout.
bool IsEditOf(const Bytes& edited, const Bytes& original);

}  // namespace akin
