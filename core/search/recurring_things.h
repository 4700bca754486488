#pragma once

#include <vector>

#include "core/base/job.h"
#include "core/store/search_request.h"

namespace akin {

class SearchIndex;

// Something that recurs in a collection: a codeword, by its most typical places.
struct RecurringThing {
  std::vector<Example> examples;  // Each with a box, and from another picture; best first.
};

struct RecurrenceOptions {
  std::size_t things = 60;      // At most.
  std::size_t examples = 4;     // For each.
  std::size_t pictures = 5000;  // The random sample that is looked at.
  float least_area = 0.04F;     // Of a place's box, as a share of its picture.
  float most_area = 0.75F;
  // A place's typicality is its cosine with the codeword's centre, less this for each border of the
  // picture that it touches: sky, walls and floors reach the borders, while things seldom do.
  float border_penalty = 0.08F;
  float most_cosine = 0.4F;  // Between the centres of two things.
};

// The most typical first. It goes by a pretrained model's codebook if there is one, and otherwise
// by that of the regions' colour and texture.
std::vector<RecurringThing> FindRecurringThings(const SearchIndex& index, const Job& job = {},
                                                const RecurrenceOptions& options = {});

}  // namespace akin
