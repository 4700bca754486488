#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "core/base/job.h"

namespace akin {

// The simulated user of Li, Dai and Xu, section 5. Items are positions in the list of classes.
struct ProtocolOptions {
  std::size_t queries = 1000;  // Evenly spaced over the items.
  int rounds = 4;
  std::size_t marks = 10;   // The best unmarked results that each round marks.
  double wrong_marks = 0;   // The chance of a wrong mark; the same pictures for every ranker.
  std::size_t depth = 200;  // How many results are asked for.
};

struct MarkedItems {
  std::size_t query = 0;
  std::vector<std::size_t> relevant;  // Without the query.
  std::vector<std::size_t> irrelevant;
};

struct RankedItems {
  std::vector<std::size_t> items;      // Best first, without the query and the marked items.
  std::optional<std::size_t> cut_off;  // How many of them the ranker takes for matches.
};

// Called from several threads at once, for the best `count` items.
using Ranker = std::function<RankedItems(const MarkedItems& marks, std::size_t count)>;

struct RoundFigures {
  // With the query and the items marked relevant on top, and those marked irrelevant left out.
  double p20 = 0;
  double p50 = 0;
  double average_precision = 0;  // Members of the class beyond `depth` count as missed.
  double cut_off_f1 = 0;
  double best_f1 = 0;
  // Among the unmarked items alone.
  double fresh20 = 0;
  double milliseconds = 0;
};

struct ProtocolOutcome {
  std::vector<RoundFigures> rounds;  // Means over the queries; the first page comes first.
  std::vector<double> last_p20;      // For each query.
};

// With a `guide`, the marks are made on its results, so that two rankers learn from the same.
ProtocolOutcome RunProtocol(std::span<const int> classes, const Ranker& ranker,
                            const ProtocolOptions& options, const Job& job = {},
                            const Ranker& guide = {});

// The same for a ranker that is held to its first page, whatever is marked.
ProtocolOutcome RunWithoutFeedback(std::span<const int> classes, const Ranker& ranker,
                                   const ProtocolOptions& options, const Job& job = {});

// The share of queries whose last P20 is lower in `outcome` than in `reference`.
double ShareWorse(const ProtocolOutcome& outcome, const ProtocolOutcome& reference);

}  // namespace akin
