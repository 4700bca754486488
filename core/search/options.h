#pragma once

#include <cstddef>

#include "core/ml/feedback/axis_boosting.h"
#include "core/ml/feedback/calibration.h"
#include "core/ml/feedback/instance_ridge.h"
#include "core/ml/feedback/kernel_ridge.h"

namespace akin {

// The cheap pass over all pictures that chooses which the learner scores.
struct FirstPassOptions {
  bool enabled = true;  // Without it, the learner scores every picture.
  // The first shortlist holds `factor` * pictures^(1/4), since more crowd near the best in a larger
  // collection, and at least `least`. Its better half is ranked; each further one is twice as long.
  double factor = 90;
  std::size_t least = 600;
  float whole_share =
      0.6F;  // Of a model's places, judged by the whole picture and not by codewords.
};

// The random pictures over which axes are standardised, and which count as faintly irrelevant.
struct BackgroundOptions {
  std::size_t size = 200;
  float weight = 0.25F;    // Where a mark's is 1.
  float left_out = 0.05F;  // The share that scores best, and does not count.
  // Where the only relevant example is taken to lie, in deviations: on the look's axis, and others.
  float lone_look = 0.45F;
  float lone_example = 1.5F;
};

// What a search goes by before there are marks: the log-odds that one deviation along an axis adds.
struct AxisPriors {
  // From this sum of the models' weights on, their places take over from whole pictures.
  float full_model_weight = 0.6F;
  float whole_alone = 1.2F;        // Whole pictures, without a model,
  float whole = 0.2F;              // with one,
  float whole_beside_part = 0.1F;  // and with one if a part or words are asked for.
  float whole_at_first = 1.5F;     // Is added for a whole picture, and halved by
  float whole_halving_marks = 2;   // so many marks.
  float places = 1.4F;             // Shared among the models.
  float regions_of_part = 1.3F;    // The regions' colour and texture, for a part without a model.
  float look = 0.15F;
  float look_on_failure = 1;  // Is added when no result is relevant, half of it after
  float failure_marks = 5;    // so many marks.
  float words = 1;
  float words_halving_marks = 5;
  // How far the marks are expected to move those.
  float deviation = 0.7F;
  float deviation_alone = 0.55F;  // Without a model.
  float whole_deviation = 0.25F;
  float unlikely_deviation = 0.1F;
};

struct PlaceOptions {
  InstanceOptions ridge;
  float query_weight = 2;  // Of a part or words in the query, where a mark's is 1.
  float closeness = 6;     // Without a model, a region scores exp(closeness * (cosine - 1)).
  // A match's box takes in the places that score within this share of the picture's range.
  float where_reach = 0.2F;
  std::size_t codeword_axes = 3;  // Of each codebook.
};

// While marks are few, the best results teach the places too.
struct ExpansionOptions {
  bool enabled = true;
  std::size_t guesses = 15;
  std::size_t pictures_a_guess = 60;  // A small collection gives fewer.
  std::size_t candidates = 200;       // From a first pass over
  std::size_t sample = 30000;         // at most so many pictures.
  float weight = 0.15F;               // Of each, where a mark's is 1.
  float halving_marks = 4;
  Eigen::Index most_marks = 19;
};

// Values are cosines of the words model.
struct WordsOptions {
  float sharpness = 120;  // Of the soft maximum over a picture's places.
  float whole_share = 1.0F / 3;
  // Until a picture is relevant, the log-odds of the first `judged` results follow
  // (value - even_odds) / odds_unit. If even the best value is below `present_from`, the collection
  // may hold no such thing, and all fall by one for each `absent_unit` that it lacks.
  std::size_t judged = 50;
  float even_odds = 0.05F;
  float odds_unit = 0.0145F;
  float present_from = 0.085F;
  float absent_unit = 0.005F;
  // Unwanted words lower the log-odds by softplus((value - unwanted_from) / unwanted_unit).
  float unwanted_from = 0.015F;
  float unwanted_unit = 0.012F;
};

// Reordering the best results by how they hang together with the marks.
struct RerankingOptions {
  bool enabled = true;
  std::size_t most = 300;   // Results that take part.
  std::size_t fewest = 50;  // Among fewer, neighbours say nothing.
  // Of the order on the first page, if the search goes by whole pictures alone.
  float first_share = 0.85F;
  float halving_marks = 5;          // So many marks halve that,
  float least_share = 0.25F;        // down to this.
  float negligible_share = 0.06F;   // Below it, the time is saved.
  float irrelevant_source = -0.5F;  // Where a relevant mark's is 1.
};

// The pictures to ask about lie between these multiples of the cut-off's rank.
struct QuestionOptions {
  double first = 0.3;
  double last = 1.2;
  std::size_t deepest_cut_off = 500;  // The rank down to which it is looked for.
};

// The defaults are the method. Other values are for measuring what each part earns.
struct SearchOptions {
  bool regions = true;   // JSEG's regions, as places and as a family.
  bool codebook = true;  // The places' codewords, in the first pass and as axes.
  bool reweigh = true;   // Move the families' weights by the marks.
  KernelOptions whole_kernel = {.gamma = 0.9F};
  // Without a model, that kernel does most of the work, and gets more weak negatives.
  KernelOptions whole_kernel_alone = {.gamma = 0.9F, .weak_negatives = 100};
  KernelOptions look_kernel = {.gamma = 0.4F, .linear = 0.3F};
  PlaceOptions places;
  WordsOptions words;
  BackgroundOptions background;
  AxisPriors priors;
  AxisBoostingOptions boosting;
  FirstPassOptions first_pass;
  ExpansionOptions expansion;
  RerankingOptions diffusion;
  CalibrationOptions calibration;
  QuestionOptions questions;
  float near_copy = 0.8F;   // From this similarity on, a result is taken for a copy of an example.
  int published_axes = 60;  // That the published methods select.
};

}  // namespace akin
