#include "app/cli/clutter_report.h"

#include <fmt/format.h>

#include "app/cli/command.h"

namespace akin::cli {
namespace {

nlohmann::ordered_json MeansOf(std::span<const ClutterQuery> queries) {
  ClutterQuery mean;
  const auto count = static_cast<double>(queries.size());
  for (const ClutterQuery& query : queries) {
    mean.average_precision.resize(query.average_precision.size());
    for (std::size_t round = 0; round < query.average_precision.size(); ++round) {
      mean.average_precision[round] += query.average_precision[round] / count;
    }
    mean.cut_off_f1 += query.cut_off_f1 / count;
    mean.best_f1 += query.best_f1 / count;
  }
  return {{"queries", queries.size()},
          {"ap", mean.average_precision},
          {"cut_off_f1", mean.cut_off_f1},
          {"best_f1", mean.best_f1}};
}

void PrintMeans(std::string_view name, const nlohmann::ordered_json& means) {
  fmt::print("{:12} {:7} {:6.3f} {:7.3f}  {:.3f}\n", name, means["queries"].get<int>(),
             means["cut_off_f1"].get<double>(), means["best_f1"].get<double>(),
             fmt::join(means["ap"].get<std::vector<double>>(), " "));
}

}  // namespace

void PrintClutterReport(std::span<const ClutterQuery> queries, bool json) {
  std::map<std::string, std::vector<ClutterQuery>> by_label;
  for (const ClutterQuery& query : queries) by_label[query.label].push_back(query);
  nlohmann::ordered_json report = MeansOf(queries);
  std::array<std::vector<ClutterQuery>, 2> halves;
  for (std::size_t position = 0; const auto& [label, own] : by_label) {
    std::ranges::copy(own, std::back_inserter(halves.at(position++ % 2)));
    report["labels"][label] = MeansOf(own);
  }
  report["halves"] = {MeansOf(halves[0]), MeansOf(halves[1])};
  if (json) return PrintJson(report);
  fmt::print("Labels       Queries     F1 Best F1  AP by round\n");
  PrintMeans("All", report);
  PrintMeans("1st, 3rd...", report["halves"][0]);
  PrintMeans("2nd, 4th...", report["halves"][1]);
}

}  // namespace akin::cli
