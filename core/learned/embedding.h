#pragma once

#include <cstddef>

#include "core/base/job.h"
#include "core/features/families.h"

// AddLearned and FillLearned do nothing without an installed model, and throw Error if it is
// damaged. The first to need the model loads it, which takes most of a second.
namespace akin {

class Collection;
struct Description;

FamilyIndex LearnedFamily();

// Sets the values of the `learned` family, from the thumbnail and the region map. Thread-safe.
void AddLearned(Description& description);

// Embeds the pictures that lack those values, on all cores, from what the collection stores.
// Commits as it goes, reports Stage::kEmbedding, and returns how many pictures it embedded.
std::size_t FillLearned(Collection& collection, const Job& job);

}  // namespace akin
