#pragma once

#include <cstddef>

#include "core/ml/feedback/akin_method.h"

namespace akin {

// The cheap pass over all pictures that chooses which the learner scores.
struct FirstPassOptions {
  bool enabled = true;  // Without it, the learner scores every picture.
  // The first shortlist holds `factor` * pictures^(1/4), since more crowd near the best in a larger
  // collection, and at least `least`. Its better half is ranked; each further one is twice as long.
  double factor = 60;
  std::size_t least = 600;
};

// Reordering the best results by how they hang together with the marks.
struct RerankingOptions {
  bool enabled = true;
  std::size_t most = 300;           // Results that take part.
  std::size_t fewest = 50;          // Among fewer, neighbours say nothing.
  float first_share = 0.85F;        // Of the order on the first page.
  float halving_marks = 5;          // So many marks halve that,
  float least_share = 0.25F;        // down to this.
  float irrelevant_source = -0.5F;  // Where a relevant mark's is 1.
};

// Matches end some way between a random picture and what relevant ones score unmarked.
struct CutOffOptions {
  float share = 0.6F;          // Of that way.
  std::size_t stand_ins = 10;  // The best results count as so many relevant marks.
};

// The pictures to ask about lie between these multiples of the cut-off's rank.
struct QuestionOptions {
  double first = 0.3;
  double last = 1.2;
  std::size_t deepest_cut_off = 500;  // The rank down to which it is looked for.
};

// The defaults are the method. Other values are for measuring what each part earns.
struct SearchOptions {
  AkinOptions learner;
  FirstPassOptions first_pass;
  RerankingOptions diffusion;
  CutOffOptions cut_off;
  QuestionOptions questions;
  float part_share =
      0.6F;                // Of the score that goes by matching regions, where a part is asked for.
  float near_copy = 0.8F;  // From this similarity on, a result is taken for a copy of an example.
  int published_axes = 60;  // That the published methods select.
};

}  // namespace akin
