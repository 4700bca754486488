#pragma once

#include <span>

#include "core/index/segments.h"

namespace akin {

// One family's features of these pictures, which must outlive the result.
FeatureSample SampleFeatures(const Collection& collection, FamilyIndex family,
                             std::span<const FingerprintedPicture> pictures);

// Trains an encoder for each of the segments on the pictures, stores them with those pictures'
// signatures, which come almost free, and sets their ids.
void TrainSegments(Collection& collection, Segments& segments,
                   std::span<const FingerprintedPicture> pictures, const Job& job);

// Gives a signature to each picture that has a segment's features and lacks one. Of the `published`
// segments it looks only at what changed since. Commits as it goes.
void EncodeMissing(Collection& collection, const Segments& segments, const Segments& published,
                   const Job& job);

}  // namespace akin
