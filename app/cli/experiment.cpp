#include <fmt/core.h>

#include <algorithm>
#include <memory>
#include <nlohmann/json.hpp>

#include "app/cli/command.h"
#include "core/evaluation/experiments/feedback_experiments.h"
#include "core/evaluation/experiments/selection_experiment.h"

namespace akin::cli {
namespace {

// Tables by name, each a list of rows with the same keys.
using Tables = nlohmann::ordered_json;

struct ExperimentArguments {
  std::optional<std::string> labels;
  SelectionOptions selection;
  ProtocolOptions protocol;
};

template <typename T>
void AddBoth(Tables& row, const std::string& key, const AllAndUnseen<T>& figure) {
  row[key] = figure.all;
  row[key + "_unseen"] = figure.unseen;
}

Tables SelectionTables(const Testbed& testbed, const ExperimentArguments& arguments,
                       const Job& job) {
  Tables tables;
  for (const SelectionOutcome& outcome :
       RunSelectionExperiments(testbed, arguments.selection, job)) {
    const auto add_row = [&](const char* table, const Tables& cells) -> Tables& {
      Tables& row = tables[table].emplace_back(Tables{{"set", outcome.features_name}});
      row.update(cells);
      return row;
    };
    int count = 0;
    for (const auto& [recommendation, precision, best_by_vote, best_by_mmd] : outcome.features) {
      AddBoth(add_row("features", {{"feature", Extractors()[recommendation.family].key},
                                   {"mi", recommendation.mutual_information},
                                   {"icr", recommendation.inner_cluster_relation},
                                   {"ppmc", recommendation.class_correlation},
                                   {"vote", recommendation.vote},
                                   {"eq17", recommendation.weight},
                                   {"above_cut", recommendation.recommended}}),
              "precision", precision);
      Tables& row = add_row("best_features", {{"count", ++count}});
      AddBoth(row, "by_vote", best_by_vote);
      AddBoth(row, "by_mmd", best_by_mmd);
    }
    for (const CriterionOutcome& criterion : outcome.criteria) {
      Tables& row = add_row("criteria", {{"criterion", criterion.name}});
      AddBoth(row, "pv", criterion.performance_value);
      AddBoth(row, "correlation", criterion.rank_correlation);
    }
    for (const WeightingOutcome& weighting : outcome.weightings) {
      AddBoth(add_row("weights", {{"weights", weighting.name}}), "precision", weighting.precision);
    }
  }
  return tables;
}

Tables CodebookTables(const Testbed& testbed, const ExperimentArguments& arguments,
                      const Job& job) {
  Tables tables;
  for (const CodebookOutcome& outcome : RunCodebookExperiment(testbed, arguments.protocol, job)) {
    tables["sizes"].push_back({{"size", outcome.size},
                               {"independent", outcome.independent_share},
                               {"p20", outcome.last_round.p20},
                               {"p50", outcome.last_round.p50},
                               {"chosen", outcome.chosen}});
  }
  return tables;
}

Tables AxesTables(const Testbed& testbed, const ExperimentArguments& arguments, const Job& job) {
  Tables tables;
  for (const FeedbackOutcome& outcome : RunAxesExperiment(testbed, arguments.protocol, job)) {
    const PublishedOptions& method = outcome.method;
    const char* combined = method.parts == 0 ? "combined-from-all" : "combined";
    Tables row = {{"axes", method.combine ? combined : "parallel"}, {"count", method.axes}};
    for (std::size_t round = 0; round < outcome.rounds.size(); ++round) {
      row[fmt::format("p20_{}", round)] = outcome.rounds[round].p20;
    }
    row.update({{"p50", outcome.rounds.back().p50},
                {"combined_share", outcome.combined_share},
                {"cpu_ms", outcome.cpu_milliseconds}});
    tables["methods"].push_back(row);
  }
  return tables;
}

std::string CellText(const Tables& cell) {
  if (cell.is_number_float()) return fmt::format("{:.3f}", cell.get<double>());
  if (cell.is_boolean()) return cell.get<bool>() ? "yes" : "-";
  return cell.is_string() ? cell.get<std::string>() : cell.dump();
}

void PrintTable(const std::string& name, const Tables& rows) {
  std::vector<std::string> lines(rows.size() + 1);
  for (const auto& column : rows.front().items()) {
    std::vector<std::string> cells = {column.key()};
    for (const Tables& row : rows) cells.push_back(CellText(row[column.key()]));
    const std::size_t width = std::ranges::max(cells, {}, &std::string::size).size();
    for (std::size_t i = 0; i < cells.size(); ++i)
      lines[i] += fmt::format("  {:>{}}", cells[i], width);
  }
  fmt::print("{}:\n", name);
  for (const std::string& line : lines) fmt::print("{}\n", line);
}

void SetUpExperiment(CLI::App& command, const Context& context) {
  const auto arguments = std::make_shared<ExperimentArguments>();
  command.require_subcommand(1);
  const auto add = [&](const char* name, const char* summary, auto& queries, auto run) {
    CLI::App* experiment = command.add_subcommand(name, summary);
    experiment
        ->add_option("--labels", arguments->labels, "Classes from a CSV file, not from folders")
        ->type_name("FILE");
    experiment->add_option("--queries", queries, "Queries, evenly spaced over the paths")
        ->capture_default_str()
        ->check(CLI::Range(1, 1'000'000));
    experiment->callback([arguments, run, &context] {
      const LabelSource source = arguments->labels ? LabelSource::kCsv : LabelSource::kFolders;
      const Testbed testbed(context.collection, ReadLabels(Collection(context.collection), source,
                                                           arguments->labels.value_or("")));
      const Tables tables = run(testbed, *arguments, context.job);
      if (context.json) return PrintJson(tables);
      for (const auto& table : tables.items()) PrintTable(table.key(), table.value());
    });
    return experiment;
  };
  add("codebook", "Mutual information and precision by codebook size (Li, Dai and Xu)",
      arguments->protocol.queries, CodebookTables);
  add("axes", "Combined against parallel axes (Li, Dai and Xu)", arguments->protocol.queries,
      AxesTables);
  add("selection", "The criteria, the vote and its weights (Guldogan and Gabbouj)",
      arguments->selection.retrieval.queries, SelectionTables)
      ->add_option("--training-classes", arguments->selection.training_classes,
                   "How many classes the features are judged on")
      ->capture_default_str()
      ->check(CLI::Range(2, 1000));
}

const Command kExperimentCommand("experiment", "Repeat an experiment of the two papers",
                                 SetUpExperiment);

}  // namespace
}  // namespace akin::cli
