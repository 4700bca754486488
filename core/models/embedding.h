#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

#include "core/base/job.h"
#include "core/models/learned_values.h"
#include "core/models/model_table.h"

// AddLearned and FillLearned do nothing unless the family's model is installed. All throw Error if
// it is damaged. The first to need a network loads it, which takes up to a second.
namespace akin {

class Collection;
struct Description;

// For one of LearnedFamilies().
const ModelInfo& ModelOf(FamilyIndex family);

// Sets the family's values, from the thumbnail and the region map. Thread-safe.
void AddLearned(Description& description, FamilyIndex family);

// Embeds the pictures that lack those values, on all cores, from what the collection stores.
// Commits as it goes, reports Stage::kEmbedding, and returns how many pictures it embedded.
std::size_t FillLearned(Collection& collection, FamilyIndex family, const Job& job);

// A unit vector whose dot product with a picture's values of WordsFamily() grows with how well the
// words describe it. Recent answers are remembered. Thread-safe. Throws Error if the words model is
// not installed, or can read nothing in the text.
std::vector<float> EmbedWords(std::string_view words);

}  // namespace akin
