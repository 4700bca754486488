#include <fmt/core.h>

#include <memory>
#include <nlohmann/json.hpp>

#include "app/cli/chosen_pictures.h"
#include "app/cli/report.h"
#include "app/cli/search_batch.h"
#include "app/cli/search_options.h"
#include "app/paths_argument.h"
#include "core/base/json_paths.h"
#include "core/base/text.h"
#include "core/pipeline/export.h"
#include "core/search/words_query.h"
#include "core/store/filter/terms.h"
#include "core/store/paths.h"
#include "core/store/saved_searches.h"
#include "core/store/search_history.h"

namespace akin::cli {
namespace {

struct SearchArguments {
  std::vector<std::string> query;
  std::vector<std::string> relevant;
  std::vector<std::string> irrelevant;
  std::vector<int> region;
  std::optional<std::string> text;
  std::vector<std::string> avoided;
  std::optional<std::string> method;
  std::optional<std::string> saved;
  std::optional<std::string> save;
  std::optional<std::string> csv;
  std::optional<bool> fold;
  SearchRequest settings;
  AnswerOptions answer;
  bool batch = false;
};

std::chrono::local_days ParseDay(const std::string& option, const std::string& text) {
  std::tm time{};
  const char* end = strptime(text.c_str(), "%Y-%m-%d", &time);
  const auto day = std::chrono::year(time.tm_year + 1900) / (time.tm_mon + 1) / time.tm_mday;
  if (end == nullptr || *end != '\0' || !day.ok() || text.find('-') != 4) {
    throw CLI::ValidationError(option, text + " is not a date such as 2024-12-31");
  }
  return std::chrono::local_days(day);
}

// CLI11 would read 010 as octal.
std::string WithoutLeadingZeros(const std::string& number) {
  return number.substr(std::min(number.find_first_not_of('0'), number.size() - 1));
}

SavedSearch NamedSearch(const Collection& collection, const std::string& name) {
  const std::optional<SearchId> id = FindSearch(collection, name);
  if (!id) throw Error(fmt::format("No search is saved as \"{}\".", name));
  return LoadSearch(collection, *id).value();
}

// A saved search, with whatever the arguments set in place of its own settings.
SearchRequest StartingRequest(const SearchArguments& arguments, const Collection& collection) {
  const SearchRequest& given = arguments.settings;
  SearchRequest request;
  if (arguments.saved) request = NamedSearch(collection, *arguments.saved).Request();
  request.top = given.top;
  request.fold = arguments.fold.value_or(request.fold);
  if (given.weighting != Weighting()) request.weighting = given.weighting;
  if (arguments.method) request.method = FindMethod(*arguments.method).value();
  Filter& filter = request.filter;
  if (given.filter.folder) filter.folder = given.filter.folder;
  if (given.filter.first_day) filter.first_day = given.filter.first_day;
  if (given.filter.last_day) filter.last_day = given.filter.last_day;
  filter.where = JoinFilters(filter.where, given.filter.where);
  filter = ResolveFilter(collection, filter);
  return request;
}

SearchRequest GivenExamples(const SearchArguments& arguments, const SearchSession& session) {
  std::optional<PixelRegion> region;
  if (!arguments.region.empty()) std::ranges::copy(arguments.region, region.emplace().begin());
  SearchRequest given;
  if (arguments.text) given.query = ParseWords(*arguments.text);
  for (const auto& words : arguments.avoided) given.query.push_back(WordsToAvoid(words));
  for (const auto& path : arguments.query) given.query.push_back(session.ExampleAt(path, region));
  for (const auto& path : arguments.relevant) given.relevant.push_back(session.ExampleAt(path));
  for (const auto& path : arguments.irrelevant) given.irrelevant.push_back(session.ExampleAt(path));
  return given;
}

// Saved under its own name, a search gains a step, which the window can undo. It is read again,
// since another program may have marked in it during the ranking.
void SaveRequest(const SearchArguments& arguments, Collection& collection,
                 const SearchRequest& given) {
  SearchRequest request = StartingRequest(arguments, collection);
  AddExamples(request, given);
  SavedSearch search{.name = arguments.save.value()};
  int round = 0;
  if (arguments.saved == arguments.save) {
    search = NamedSearch(collection, search.name);
    round = search.history.at(search.position).round + 1;
  }
  AddStep(search, {request, round});
  SaveSearch(collection, search);
}

void PrintResults(const nlohmann::ordered_json& report) {
  const auto weights_of = [](const nlohmann::ordered_json& shares) {
    std::string text;
    for (const auto& entry : shares) {
      const double share = 100 * entry["weight"].get<double>();
      if (share >= 0.5)
        text += fmt::format(" {} {:.0f}%", entry["feature"].get<std::string>(), share);
    }
    return text;
  };
  const auto shown = [](const std::string& path) { return Printable(PathFromJson(path).native()); };
  for (const auto& entry : report["results"]) {
    fmt::print("{:.3f}  {}\n", entry["score"].get<double>(), shown(entry["path"]));
    if (entry.contains("copy_of")) {
      std::string differences;
      for (const std::string word : entry["differences"]) differences += ", " + word;
      std::fflush(stdout);
      fmt::print(stderr, "       the same photo as {}{}\n", shown(entry["copy_of"]), differences);
    }
    for (const auto& member : entry.value("stacked", nlohmann::ordered_json())) {
      fmt::print("       + {}\n", shown(member));
    }
    if (entry.contains("why")) {
      fmt::print("       like {}, by{}\n", shown(entry["why"]["most_similar"]),
                 weights_of(entry["why"]["features"]));
    }
  }
  std::fflush(stdout);
  if (report["searched"] < report["pictures"]) {
    fmt::print(stderr, "Words reach {} of {} pictures so far. `akin-cli index` reads the rest.\n",
               report["searched"].get<std::size_t>(), report["pictures"].get<std::size_t>());
  }
  if (report["results"].empty()) return fmt::print(stderr, "There are no results.\n");
  const int matches = report["matches"];
  fmt::print(stderr, "{}. Weights:{}\n",
             matches > 0 ? fmt::format("Likely matches: the first {}", matches)
                         : "No result is a likely match",
             weights_of(report["weights"]));
}

void CheckUsage(const SearchArguments& arguments) {
  if (!arguments.batch && !arguments.saved && !arguments.text && arguments.query.empty()) {
    throw CLI::RequiredError("IMAGE or --text");
  }
  if (!arguments.region.empty() && arguments.query.size() != 1) {
    throw CLI::ValidationError("--region", "it needs exactly one IMAGE");
  }
  const Filter& filter = arguments.settings.filter;
  if (filter.last_day && filter.first_day > filter.last_day) {
    throw CLI::ValidationError("--from", "it is later than --to");
  }
  if (arguments.save && (arguments.save->empty() || !IsUtf8(*arguments.save))) {
    throw CLI::ValidationError("--save", "it needs a name in UTF-8");
  }
}

void RunSearch(const SearchArguments& arguments, const Context& context) {
  CheckUsage(arguments);
  SearchSession session(context, arguments.answer);
  SearchRequest request = StartingRequest(arguments, session.Store());
  if (arguments.batch) {
    AnswerBatch(session, request, context.job);
    return;
  }
  const SearchRequest given = GivenExamples(arguments, session);
  AddExamples(request, given);
  const auto [hits, report] = session.Search(request);
  std::optional<WriteTransaction> saving;  // So that a failed export saves nothing either.
  if (arguments.save) {
    saving.emplace(session.Store());
    SaveRequest(arguments, session.Store(), given);
  }
  if (arguments.csv) {
    std::vector<ExportRow> rows;
    rows.reserve(hits.size());
    for (const Hit& hit : hits) rows.push_back({hit.picture, hit.score});
    ExportCsv(session.Store(), rows, *arguments.csv, context.job);
  }
  if (saving) saving->Commit();
  context.json ? PrintJson(report) : PrintResults(report);
}

void AddFilterOptions(CLI::App& command, Filter& filter) {
  command
      .add_option_function<std::string>(
          "--folder", [&filter](const std::string& path) { filter.folder = path; },
          "Only pictures in or below this folder")
      ->type_name("FOLDER");
  AddWhereOption(command, filter.where);
  const auto add_day = [&](const char* name, auto* day, const char* help) {
    command
        .add_option_function<std::string>(
            name, [=](const std::string& text) { *day = ParseDay(name, text); }, help)
        ->type_name("YYYY-MM-DD");
  };
  add_day("--from", &filter.first_day, "Only pictures taken on this day or later");
  add_day("--to", &filter.last_day, "Only pictures taken on this day or earlier");
}

void SetUpSearch(CLI::App& command, const Context& context) {
  const auto arguments = std::make_shared<SearchArguments>();
  SearchRequest& settings = arguments->settings;
  const std::array not_in_batch = {
      TakePaths(
          command.add_option("IMAGE", arguments->query, "Pictures to search with, from anywhere")),
      command.add_option("--text", arguments->text, "Words to search with")->type_name("WORDS"),
      command.add_option("--not", arguments->avoided, "Words for something to avoid")
          ->type_name("WORDS")
          ->allow_extra_args(false),
      command.add_option("--relevant", arguments->relevant, "A picture that is what you mean")
          ->type_name("IMAGE")
          ->allow_extra_args(false),
      command.add_option("--irrelevant", arguments->irrelevant, "A picture that is not")
          ->type_name("IMAGE")
          ->allow_extra_args(false),
      command
          .add_option("--region", arguments->region, "Search with this part of IMAGE, in pixels")
          ->type_name("X,Y,W,H")
          ->delimiter(',')
          ->transform(WithoutLeadingZeros)
          ->expected(4)
          ->allow_extra_args(false),
      command.add_option("--saved", arguments->saved, "Run a saved search")->type_name("NAME"),
      command
          .add_option("--save", arguments->save,
                      "Save this search; the name of --saved updates that one")
          ->type_name("NAME"),
      command.add_option("--csv", arguments->csv, "Also write the results to a new file")
          ->type_name("FILE")};
  command.add_option("--method", arguments->method, "How to learn from the marks")
      ->check(CLI::IsMember({"akin", "combined-axes", "parallel-axes"}));
  command.add_option("--top", settings.top, "How many results")
      ->capture_default_str()
      ->check(CLI::Range(0, std::numeric_limits<int>::max()).description(""));
  AddWeightOptions(command, settings.weighting);
  AddFilterOptions(command, settings.filter);
  command.add_flag_function(
      "--fold,!--no-fold", [arguments](std::int64_t count) { arguments->fold = count > 0; },
      "Fold copies, RAW+JPEG pairs and bursts into stacks");
  command.add_flag("--explain", arguments->answer.explain, "Say why each result was found");
  command.add_flag("--ask", arguments->answer.ask,
                   "Give the pictures whose marks would teach most");
  CLI::Option* batch =
      command.add_flag("--batch", arguments->batch, "Answer each JSON line of stdin with one");
  for (CLI::Option* option : not_in_batch) batch->excludes(option);
  command.callback([arguments, &context] { RunSearch(*arguments, context); });
}

const Command kSearchCommand("search", "Find pictures like the given ones", SetUpSearch);

}  // namespace
}  // namespace akin::cli
