#pragma once

#include <string>
#include <vector>

#include "core/evaluation/box_labels.h"
#include "core/evaluation/protocol.h"
#include "core/search/searcher.h"

namespace akin {

// A simulated user who wants every picture that has some label, among cluttered photos that have
// many. Each round marks the best unmarked results as whole pictures.

enum class Start {
  kBox,      // A picture, and the box of the thing in it.
  kPicture,  // The whole picture, so that only the marks can say what is meant.
  kWords,    // The label's name.
};

struct ClutterOptions {
  Start start = Start::kBox;
  std::size_t queries_a_label = 3;   // Evenly spaced over the paths; one for words.
  std::size_t fewest_pictures = 15;  // Labels on fewer pictures are passed over,
  double largest_share = 0.2;        // and so are those on more than this share of all.
  double smallest_box = 0.01;        // Of an example, as a share of its picture.
};

struct ClutterQuery {
  std::string label;
  // By round, over the relevant marks followed by the best unmarked results.
  std::vector<double> average_precision;
  double cut_off_f1 = 0;  // These two are the last round's.
  double best_f1 = 0;
};

// Takes the rounds, marks and depth from `protocol`, and the method and weights from `settings`.
// Throws Error if no label qualifies.
std::vector<ClutterQuery> RunClutterProtocol(const Searcher& searcher, const BoxLabels& labels,
                                             const SearchRequest& settings,
                                             const ClutterOptions& options,
                                             const ProtocolOptions& protocol, const Job& job = {});

}  // namespace akin
