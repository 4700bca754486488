#include <fmt/core.h>

#include <atomic>
#include <memory>
#include <nlohmann/json.hpp>

#include "app/cli/clutter_report.h"
#include "app/cli/command.h"
#include "app/cli/search_options.h"
#include "core/evaluation/baselines.h"
#include "core/evaluation/testbed.h"

namespace akin::cli {
namespace {

struct EvaluateArguments {
  std::vector<std::string> methods;
  std::vector<std::string> without;
  std::optional<std::string> labels;
  std::optional<Start> start;
  ClutterOptions clutter;
  ProtocolOptions protocol;
  Weighting weighting;
  int axes = SearchOptions().published_axes;
  bool same_marks = false;
  bool ask = false;
  bool fold = false;
};

SearchOptions OptionsOf(const EvaluateArguments& arguments) {
  const auto with = [&](std::string_view part) {
    return std::ranges::count(arguments.without, part) == 0;
  };
  return {.regions = with("regions"),
          .codebook = with("codebook"),
          .reweigh = with("reweighing"),
          .boosting = {.enabled = with("boosting"), .combine = with("combined-axes")},
          .first_pass = {.enabled = with("first-pass")},
          .expansion = {.enabled = with("expansion")},
          .diffusion = {.enabled = with("diffusion")},
          .published_axes = arguments.axes};
}

nlohmann::ordered_json RoundsJson(const ProtocolOutcome& outcome, bool has_cut_off) {
  auto rounds = nlohmann::ordered_json::array();
  for (const RoundFigures& figures : outcome.rounds) {
    rounds.push_back({{"round", rounds.size()},
                      {"p20", figures.p20},
                      {"p50", figures.p50},
                      {"fresh20", figures.fresh20},
                      {"average_precision", figures.average_precision},
                      {"milliseconds", figures.milliseconds},
                      {"best_f1", figures.best_f1}});
    if (has_cut_off) rounds.back()["cut_off_f1"] = figures.cut_off_f1;
  }
  return rounds;
}

class Evaluation {
 public:
  Evaluation(const EvaluateArguments& arguments, const Context& context)
      : arguments_(arguments),
        job_(context.job),
        testbed_(context.collection,
                 ReadLabels(Collection(context.collection),
                            arguments.labels ? LabelSource::kCsv : LabelSource::kFolders,
                            arguments.labels.value_or(""))),
        searcher_(context.collection, OptionsOf(arguments)),
        leader_{.weighting = arguments.weighting, .fold = arguments.fold} {
    const auto named = std::ranges::find_if(
        arguments.methods, [](const std::string& name) { return FindMethod(name).has_value(); });
    if (named != arguments.methods.end()) leader_.method = *FindMethod(*named);
  }

  std::size_t Pictures() const { return testbed_.Classes().size(); }

  nlohmann::ordered_json Run(const std::string& name) {
    const std::optional<Method> method = FindMethod(name);
    SearchRequest settings = leader_;
    settings.method = method.value_or(leader_.method);
    std::atomic<std::size_t> axes = 0;
    std::atomic<std::size_t> combined = 0;
    Ranker ranker = testbed_.RankerOf(searcher_, settings, [&](const SearchResult& result) {
      axes += result.axes.size();
      combined += std::ranges::count(result.axes, true, &SelectedAxis::combined);
    });
    if (name == "rocchio" || name == "svm") {
      if (vectors_.size() == 0) vectors_ = testbed_.Vectors(leader_);
      ranker = name == "svm" ? Svm(vectors_, ranker) : Rocchio(vectors_, ranker);
    }
    const Matrix embeddings = name == "model-rocchio" ? testbed_.Embeddings() : Matrix();
    if (name == "model-rocchio") ranker = Rocchio(embeddings, {});
    const ProtocolOutcome& without_feedback = WithoutMarks(settings);
    const ProtocolOutcome outcome =
        name == "none"
            ? without_feedback
            : RunProtocol(testbed_.Classes(), ranker, arguments_.protocol, job_, Guide(method));
    nlohmann::ordered_json entry = {{"method", name},
                                    {"rounds", RoundsJson(outcome, method.has_value())},
                                    {"worse", ShareWorse(outcome, without_feedback)}};
    if (axes > 0)
      entry["combined_axes"] = static_cast<double>(combined) / static_cast<double>(axes);
    return entry;
  }

 private:
  // What picks the pictures to mark, unless they are the method's own best results.
  Ranker Guide(std::optional<Method> method) const {
    if (arguments_.ask) return testbed_.QuestionerOf(searcher_, leader_, arguments_.protocol.marks);
    if (arguments_.same_marks && method != leader_.method)
      return testbed_.RankerOf(searcher_, leader_);
    return {};
  }

  const ProtocolOutcome& WithoutMarks(const SearchRequest& settings) {
    const bool published = settings.method != Method::kAkin;  // They share their first page.
    if (!without_marks_.contains(published)) {
      without_marks_[published] = RunWithoutFeedback(
          testbed_.Classes(), testbed_.RankerOf(searcher_, settings), arguments_.protocol, job_);
    }
    return without_marks_[published];
  }

  const EvaluateArguments& arguments_;
  const Job& job_;
  Testbed testbed_;
  Searcher searcher_;
  SearchRequest leader_;  // The first method named: the baselines get its vectors and first page.
  Matrix vectors_;
  std::map<bool, ProtocolOutcome> without_marks_;
};

void PrintEvaluationRow(const nlohmann::ordered_json& entry) {
  fmt::print("{:14}", entry["method"].get<std::string>());
  for (const auto& round : entry["rounds"]) fmt::print(" {:6.3f}", round["p20"].get<double>());
  const auto& last = entry["rounds"].back();
  fmt::print(" {:6.3f} {:7.3f} {:6.3f} {:5.1f}% {:8.1f}", last["p50"].get<double>(),
             last["fresh20"].get<double>(), last["average_precision"].get<double>(),
             100 * entry["worse"].get<double>(), last["milliseconds"].get<double>());
  if (entry.contains("combined_axes")) {
    fmt::print(" {:7.0f}%", 100 * entry["combined_axes"].get<double>());
  }
  fmt::print("\n");
  std::fflush(stdout);
}

void EvaluateOnClutter(const EvaluateArguments& arguments, const Context& context) {
  const auto method = FindMethod(arguments.methods.empty() ? "akin" : arguments.methods.front());
  if (!method || arguments.methods.size() > 1) {
    throw CLI::ValidationError("--start", "it takes one of the methods of `search`");
  }
  ClutterOptions options = arguments.clutter;
  options.start = *arguments.start;
  const BoxLabels labels = ReadBoxLabels(Collection(context.collection), arguments.labels.value());
  const Searcher searcher(context.collection, OptionsOf(arguments));
  const SearchRequest settings{
      .method = *method, .weighting = arguments.weighting, .fold = arguments.fold};
  PrintClutterReport(
      RunClutterProtocol(searcher, labels, settings, options, arguments.protocol, context.job),
      context.json);
}

void Evaluate(EvaluateArguments& arguments, const Context& context) {
  if (arguments.start) return EvaluateOnClutter(arguments, context);
  if (arguments.methods.empty()) arguments.methods = {"akin", "none", "rocchio", "svm"};
  Evaluation evaluation(arguments, context);
  const std::size_t queries = std::min(arguments.protocol.queries, evaluation.Pictures());
  if (!context.json) {
    fmt::print("{} queries on {} pictures: P20 by round, then the last round's figures.\n{:14}",
               queries, evaluation.Pictures(), "");
    for (int round = 0; round <= arguments.protocol.rounds; ++round) fmt::print(" {:6}", round);
    fmt::print("    P50 Fresh20     AP  Worse ms/round Combined\n");
  }
  auto methods = nlohmann::ordered_json::array();
  for (const std::string& name : arguments.methods) {
    methods.push_back(evaluation.Run(name));
    if (!context.json) PrintEvaluationRow(methods.back());
  }
  if (context.json) {
    PrintJson({{"pictures", evaluation.Pictures()}, {"queries", queries}, {"methods", methods}});
  }
}

void SetUpEvaluate(CLI::App& command, const Context& context) {
  const auto arguments = std::make_shared<EvaluateArguments>();
  ProtocolOptions& protocol = arguments->protocol;
  command.add_option("--method", arguments->methods, "By default akin and the three baselines")
      ->check(CLI::IsMember(
          {"akin", "combined-axes", "parallel-axes", "none", "rocchio", "svm", "model-rocchio"}));
  command.add_option("--labels", arguments->labels, "Classes from a CSV file, not from folders")
      ->type_name("FILE");
  const auto add_count = [&](const char* name, auto& value, const char* help, int least, int most) {
    command.add_option(name, value, help)->capture_default_str()->check(CLI::Range(least, most));
  };
  add_count("--queries", protocol.queries, "Queries, evenly spaced over the paths", 1, 1'000'000);
  add_count("--rounds", protocol.rounds, "Rounds of feedback", 0, 100);
  add_count("--marks", protocol.marks, "Results marked in each round", 1, 1000);
  add_count("--axes", arguments->axes, "Axes that the published methods select", 1, 1000);
  command.add_option("--wrong-marks", protocol.wrong_marks, "The share of marks that are wrong")
      ->type_name("SHARE")
      ->check(CLI::Range(0.0, 1.0));
  command.add_flag("--same-marks", arguments->same_marks,
                   "Give every method the marks made on the first one's results");
  command.add_flag("--ask", arguments->ask,
                   "Mark what the first method asks about, not the best results");
  command.add_flag("--fold", arguments->fold, "Fold stacks as the window does, and then open them");
  command.add_option("--without", arguments->without, "Leave a part out of the akin method")
      ->check(CLI::IsMember({"regions", "codebook", "expansion", "boosting", "combined-axes",
                             "reweighing", "diffusion", "first-pass"}));
  add_count("--per-label", arguments->clutter.queries_a_label,
            "With --start: queries for each label", 1, 1000);
  command
      .add_option_function<std::string>(
          "--start",
          [arguments](const std::string& name) {
            arguments->start = name == "box"     ? Start::kBox
                               : name == "words" ? Start::kWords
                                                 : Start::kPicture;
          },
          "Find things in cluttered photos; --labels then names files, labels and boxes")
      ->check(CLI::IsMember({"box", "picture", "words"}))
      ->needs("--labels")
      ->excludes("--queries", "--wrong-marks", "--same-marks", "--ask");
  AddWeightOptions(command, arguments->weighting);
  command.callback([arguments, &context] { Evaluate(*arguments, context); });
}

const Command kEvaluateCommand("evaluate", "Measure retrieval with a simulated user",
                               SetUpEvaluate);

}  // namespace
}  // namespace akin::cli
