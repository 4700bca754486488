#include "core/evaluation/protocol.h"

#include <xxhash.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <chrono>
#include <cmath>
#include <memory>

#include "core/base/parallel.h"

namespace akin {
namespace {

// Whether each place of a ranking holds a member of the query's class.
using Truths = std::vector<bool>;

double Precision(const Truths& truths, std::size_t count) {
  const auto end = truths.begin() + std::min(count, truths.size());
  return static_cast<double>(std::count(truths.begin(), end, true)) / static_cast<double>(count);
}

RoundFigures Measure(std::span<const int> classes, const MarkedItems& marks,
                     const RankedItems& ranked) {
  const int wanted = classes[marks.query];
  const auto class_size = static_cast<double>(std::ranges::count(classes, wanted));
  Truths fresh;
  for (const std::size_t item : ranked.items) fresh.push_back(classes[item] == wanted);
  Truths shown = {true};
  for (const std::size_t item : marks.relevant) shown.push_back(classes[item] == wanted);
  const std::size_t on_top = shown.size();
  shown.insert(shown.end(), fresh.begin(), fresh.end());

  RoundFigures figures{
      .p20 = Precision(shown, 20), .p50 = Precision(shown, 50), .fresh20 = Precision(fresh, 20)};
  double found = 0;
  for (std::size_t length = 1; length <= shown.size(); ++length) {
    if (shown[length - 1]) {
      figures.average_precision += ++found / static_cast<double>(length) / class_size;
    }
    const double f1 = 2 * found / (static_cast<double>(length) + class_size);
    figures.best_f1 = std::max(figures.best_f1, f1);
    if (ranked.cut_off && length <= on_top + *ranked.cut_off) figures.cut_off_f1 = f1;
  }
  return figures;
}

bool IsMarkedWrongly(std::size_t query, std::size_t item, double chance) {
  const std::array pair = {query, item};
  return std::ldexp(static_cast<double>(XXH3_64bits(pair.data(), sizeof pair) >> 11), -53) < chance;
}

std::vector<RoundFigures> RunQuery(std::size_t query, std::span<const int> classes,
                                   const Ranker& ranker, const Ranker& guide,
                                   const ProtocolOptions& options) {
  const std::size_t depth = std::max(options.depth, options.marks);
  std::vector<RoundFigures> rounds;
  MarkedItems marks{.query = query};
  for (int round = 0;; ++round) {
    const auto start = std::chrono::steady_clock::now();
    RankedItems ranked = ranker(marks, depth);
    const std::chrono::duration<double, std::milli> time = std::chrono::steady_clock::now() - start;
    rounds.push_back(Measure(classes, marks, ranked));
    rounds.back().milliseconds = time.count();
    if (round == options.rounds) return rounds;

    if (guide) ranked = guide(marks, depth);
    ranked.items.resize(std::min(options.marks, ranked.items.size()));
    for (const std::size_t item : ranked.items) {
      const bool relevant =
          (classes[item] == classes[query]) != IsMarkedWrongly(query, item, options.wrong_marks);
      (relevant ? marks.relevant : marks.irrelevant).push_back(item);
    }
  }
}

ProtocolOutcome RunQueries(std::span<const int> classes, const ProtocolOptions& options,
                           const Job& job,
                           const std::function<std::vector<RoundFigures>(std::size_t)>& run_query) {
  const std::size_t count = std::min(options.queries, classes.size());
  std::vector<std::vector<RoundFigures>> queries(count);
  std::atomic<std::size_t> done = 0;
  ParallelFor(count, [&](std::size_t i) {
    queries[i] = run_query(i * classes.size() / count);
    job.Report(Stage::kEvaluating, ++done, count);
  });

  ProtocolOutcome outcome{.rounds = std::vector<RoundFigures>(options.rounds + 1)};
  for (const std::vector<RoundFigures>& rounds : queries) {
    outcome.last_p20.push_back(rounds.back().p20);
    for (std::size_t round = 0; round < rounds.size(); ++round) {
      for (const auto figure :
           {&RoundFigures::p20, &RoundFigures::p50, &RoundFigures::average_precision,
            &RoundFigures::cut_off_f1, &RoundFigures::best_f1, &RoundFigures::fresh20,
            &RoundFigures::milliseconds}) {
        outcome.rounds[round].*figure += rounds[round].*figure / static_cast<double>(count);
      }
    }
  }
  return outcome;
}

}  // namespace

ProtocolOutcome RunProtocol(std::span<const int> classes, const Ranker& ranker,
                            const ProtocolOptions& options, const Job& job, const Ranker& guide) {
  return RunQueries(classes, options, job, [&](std::size_t query) {
    return RunQuery(query, classes, ranker, guide, options);
  });
}

ProtocolOutcome RunWithoutFeedback(std::span<const int> classes, const Ranker& ranker,
                                   const ProtocolOptions& options, const Job& job) {
  const std::size_t depth = std::max(options.depth, options.marks) + options.rounds * options.marks;
  return RunQueries(classes, options, job, [&](std::size_t query) {
    const std::vector<std::size_t> first_page = ranker({.query = query}, depth).items;
    const Ranker unmarked = [&](const MarkedItems& marks, std::size_t count) {
      std::vector<std::size_t> items = first_page;
      for (const std::size_t item : marks.relevant) std::erase(items, item);
      for (const std::size_t item : marks.irrelevant) std::erase(items, item);
      items.resize(std::min(count, items.size()));
      return RankedItems{.items = std::move(items)};
    };
    return RunQuery(query, classes, unmarked, {}, options);
  });
}

double ShareWorse(const ProtocolOutcome& outcome, const ProtocolOutcome& reference) {
  double share = 0;
  for (std::size_t i = 0; i < outcome.last_p20.size(); ++i) {
    if (outcome.last_p20[i] < reference.last_p20.at(i)) {
      share += 1.0 / static_cast<double>(outcome.last_p20.size());
    }
  }
  return share;
}

}  // namespace akin
