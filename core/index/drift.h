#pragma once

#include <span>

#include "core/index/segments.h"

namespace akin {

// A segment is trained on the first pictures by fingerprint. That sample changes as fast as the
// collection does, whether it grows, shrinks or shifts in subject. Each of these takes today's.

// The share of the larger of the two samples that is in both.
double SampleOverlap(const IndexSegment& segment, std::span<const FingerprintedPicture> sample);

// What the segment's reduction loses of the sample, beyond what it would lose if the new pictures
// were like the old, as a share of the latter. A few photos among screenshots raise it far above
// their number. It is 0 for a family whose global vectors are not stored.
double ExcessLoss(const Collection& collection, const IndexSegment& segment,
                  std::span<const FingerprintedPicture> sample);

}  // namespace akin
