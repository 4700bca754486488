#include <fmt/chrono.h>

#include <nlohmann/json.hpp>

#include "app/cli/command.h"
#include "app/cli/report.h"
#include "core/store/saved_searches.h"

namespace akin::cli {
namespace {

void PrintSavedSearches(const Context& context) {
  auto list = nlohmann::ordered_json::array();
  for (const SearchSummary& search : ListNamedSearches(Collection(context.collection))) {
    const std::time_t changed = search.changed.time_since_epoch().count();
    list.push_back({{"name", search.name},
                    {"relevant", search.relevant},
                    {"irrelevant", search.irrelevant},
                    {"changed", fmt::format("{:%Y-%m-%dT%H:%M:%SZ}", fmt::gmtime(changed))}});
    if (context.json) continue;
    fmt::print("{}\t{} relevant, {} irrelevant\t{:%Y-%m-%d %H:%M}\n", Printable(search.name),
               search.relevant, search.irrelevant, fmt::localtime(changed));
  }
  if (context.json) return PrintJson({{"searches", list}});
  if (list.empty()) fmt::print(stderr, "There are no saved searches.\n");
}

void SetUpSearches(CLI::App& command, const Context& context) {
  command.require_subcommand(0, 1);
  command.add_subcommand("list", "List them; the default. `search --saved NAME` runs one");
  auto name = std::make_shared<std::string>();
  CLI::App& remove = *command.add_subcommand("delete", "Delete one, with its marks");
  remove.add_option("NAME", *name, "Its name")->required();
  remove.callback([name, &context] {
    Collection collection(context.collection);
    const std::optional<SearchId> id = FindSearch(collection, *name);
    if (!id) throw Error(fmt::format("There is no saved search named \"{}\".", *name));
    DeleteSearch(collection, *id);
  });
  command.callback([&context] { PrintSavedSearches(context); });
}

const Command kSearchesCommand("searches", "List or delete saved searches", SetUpSearches);

}  // namespace
}  // namespace akin::cli
