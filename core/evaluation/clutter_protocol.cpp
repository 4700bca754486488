#include "core/evaluation/clutter_protocol.h"

#include <fmt/core.h>

#include <atomic>
#include <set>

#include "core/base/parallel.h"

namespace akin {
namespace {

struct ClutterTask {
  std::string label;
  Example example;
  std::set<PictureId> wanted;
};

Example ExampleOf(const Searcher& searcher, const BoxedPicture& boxed, Start start) {
  const auto& [picture, box] = boxed;
  if (start == Start::kPicture) return {picture.id};
  const auto pixels = [](double share, int length) {
    return std::max(0, static_cast<int>(share * length));
  };
  return searcher.Files().At(
      picture.path,
      PixelRegion{pixels(box.x, picture.width), pixels(box.y, picture.height),
                  pixels(box.width, picture.width), pixels(box.height, picture.height)});
}

std::vector<ClutterTask> PlanClutterTasks(const Searcher& searcher, const BoxLabels& labels,
                                          const ClutterOptions& options) {
  std::vector<ClutterTask> tasks;
  for (const auto& [label, pictures] : labels) {
    if (pictures.size() < options.fewest_pictures ||
        pictures.size() > options.largest_share * searcher.Size())
      continue;
    std::set<PictureId> wanted;
    std::vector<const BoxedPicture*> clear;
    for (const auto& [path, boxed] : pictures) {
      wanted.insert(boxed.picture.id);
      if (boxed.box.area() >= options.smallest_box) clear.push_back(&boxed);
    }
    if (options.start == Start::kWords) {
      tasks.push_back({label, {.words = label}, wanted});
      continue;
    }
    const std::size_t count = std::min(options.queries_a_label, clear.size());
    for (std::size_t k = 0; k < count; ++k) {
      const BoxedPicture& boxed = *clear[(2 * k + 1) * clear.size() / (2 * count)];
      tasks.push_back({label, ExampleOf(searcher, boxed, options.start), wanted});
      tasks.back().wanted.erase(boxed.picture.id);
    }
  }
  return tasks;
}

// Adds a round's figures. The relevant marks stand before the results.
void MeasureClutterRound(const ClutterTask& task, std::size_t marks, const SearchResult& result,
                         ClutterQuery& query) {
  const std::vector<PictureId> ranked = PicturesOf(result.hits);
  const std::size_t cut =
      marks + PicturesOf(std::span(result.hits).first(result.likely_matches)).size();
  const std::size_t total = marks + ranked.size();
  double found = 0;
  double precisions = 0;
  query.best_f1 = query.cut_off_f1 = 0;
  for (std::size_t length = 1; length <= total; ++length) {
    if (length <= marks || task.wanted.contains(ranked[length - marks - 1])) {
      precisions += ++found / static_cast<double>(length);
    }
    const double f1 = 2 * found / static_cast<double>(length + task.wanted.size());
    query.best_f1 = std::max(query.best_f1, f1);
    if (length == cut) query.cut_off_f1 = f1;
  }
  query.average_precision.push_back(precisions /
                                    std::max<double>(std::min(task.wanted.size(), total), 1));
}

ClutterQuery RunClutterTask(const Searcher& searcher, const ClutterTask& task,
                            SearchRequest request, const ProtocolOptions& protocol,
                            const Job& job) {
  request.query = {task.example};
  request.top = protocol.depth;
  ClutterQuery query{task.label};
  for (int round = 0; round <= protocol.rounds; ++round) {
    const SearchResult result = searcher.Search(request, job);
    MeasureClutterRound(task, request.relevant.size(), result, query);
    for (const Hit& hit :
         std::span(result.hits).first(std::min(protocol.marks, result.hits.size()))) {
      (task.wanted.contains(hit.picture) ? request.relevant : request.irrelevant)
          .push_back({hit.picture});
    }
  }
  return query;
}

}  // namespace

std::vector<ClutterQuery> RunClutterProtocol(const Searcher& searcher, const BoxLabels& labels,
                                             const SearchRequest& settings,
                                             const ClutterOptions& options,
                                             const ProtocolOptions& protocol, const Job& job) {
  const std::vector<ClutterTask> tasks = PlanClutterTasks(searcher, labels, options);
  if (tasks.empty()) {
    throw Error(fmt::format(
        "No label is on at least {} of the collection's pictures and at most {:.0f}% of them.",
        options.fewest_pictures, 100 * options.largest_share));
  }
  std::vector<ClutterQuery> queries(tasks.size());
  std::atomic<std::size_t> done = 0;
  ParallelFor(tasks.size(), [&](std::size_t i) {
    queries[i] = RunClutterTask(searcher, tasks[i], settings, protocol, job);
    job.Report(Stage::kEvaluating, ++done, tasks.size());
  });
  return queries;
}

}  // namespace akin
