#include <fmt/core.h>

#include <algorithm>
#include <memory>
#include <nlohmann/json.hpp>

#include "app/cli/chosen_pictures.h"
#include "app/cli/command.h"
#include "app/cli/report.h"
#include "core/pipeline/keywords/sidecar_writer.h"
#include "core/pipeline/keywords/suggestions.h"
#include "core/search/searcher.h"
#include "core/store/filter/filter.h"
#include "core/store/filter/terms.h"
#include "core/store/keywords/keyword_paths.h"
#include "core/store/keywords/taught_keywords.h"
#include "core/store/saved_searches.h"
#include "core/store/settings.h"

namespace akin::cli {
namespace {

struct KeywordArguments {
  std::string word;
  int stars = 0;
  ChosenPictures pictures;
  std::optional<std::string> search;
  std::optional<std::string> form;
};

void ReportChange(const Context& context, const TagChange& undo) {
  if (context.json) return PrintJson({{"changed", undo.CountPictures()}});
  fmt::print("Changed {}. `akin-cli keyword write` writes the sidecars.\n",
             Counted(undo.CountPictures(), "picture", "pictures"));
}

void RunDecide(const Context& context, const KeywordArguments& arguments, Decision decision) {
  Collection collection(context.collection);
  const std::vector<PictureId> pictures = arguments.pictures.Find(collection);
  const std::vector<PictureId> suggested =
      PicturesWhere(collection, TermText("suggested", TidyKeyword(arguments.word)));
  TagChange undo = Decide(collection, pictures, arguments.word, decision);
  // Pictures that had nothing to do with the keyword are rejected for it too, but have not changed.
  std::erase_if(undo.keywords, [&](const TagChange::Keyword& before) {
    return decision == Decision::kRejected && before.decision == Decision::kNone &&
           !std::ranges::binary_search(suggested, before.picture);
  });
  ReportChange(context, undo);
}

void ListKeywords(const Context& context) {
  auto list = nlohmann::ordered_json::array();
  for (const auto& [keyword, count] : CountKeywords(Collection(context.collection))) {
    list.push_back({{"keyword", keyword},
                    {"pictures", count.pictures},
                    {"taught", count.taught},
                    {"suggested", count.suggested}});
    if (context.json) continue;
    fmt::print("{}\t{}{}\n", Printable(keyword), count.pictures,
               count.taught ? fmt::format("\t{} suggested", count.suggested) : "");
  }
  if (context.json) PrintJson({{"keywords", list}});
}

void RunTeach(const Context& context, const KeywordArguments& arguments) {
  Collection collection(context.collection);
  SearchRequest request;
  if (arguments.search) {
    const std::optional<SearchId> id = FindSearch(collection, *arguments.search);
    if (!id) throw Error(fmt::format("No search is saved as \"{}\".", *arguments.search));
    request = LoadSearch(collection, *id).value().Request();
  }
  const bool by_words = Searcher(collection.File()).SizeForWords() > 0;
  TeachKeyword(collection, arguments.word, request, by_words);
  UpdateSuggestions(collection, context.job);
  ListKeywords(context);
}

void RunWrite(const Context& context, const KeywordArguments& arguments) {
  Collection collection(context.collection);
  if (arguments.form) {
    SaveSetting(collection, kShortSidecarsSetting,
                arguments.form == "photo.xmp" ? std::optional("on") : std::nullopt);
  }
  const SidecarSummary summary = WriteSidecars(collection, {}, context.job);
  if (context.json) {
    return PrintJson({{"written", summary.written},
                      {"waiting", SkippedToJson(summary.waiting)},
                      {"rated_elsewhere", PathsToJson(summary.rated_elsewhere)}});
  }
  for (const auto& [path, reason] : summary.waiting) {
    fmt::print(stderr, "Waiting: {}: {}\n", Printable(path.native()), Printable(reason));
  }
  for (const std::filesystem::path& path : summary.rated_elsewhere) {
    fmt::print(stderr, "Kept another program's stars for {}\n", Printable(path.native()));
  }
  fmt::print("Wrote the sidecars of {}.\n", Counted(summary.written, "picture", "pictures"));
}

void SetUpKeyword(CLI::App& command, const Context& context) {
  const auto arguments = std::make_shared<KeywordArguments>();
  command.require_subcommand(1);
  const auto with_word = [&](const char* name, const char* summary) {
    CLI::App* action = command.add_subcommand(name, summary);
    action->add_option("WORD", arguments->word, "Such as coast or 'Places|France'")->required();
    return action;
  };
  arguments->pictures.AddOptions(
      *with_word("add", "Give pictures a keyword")->callback([arguments, &context] {
        RunDecide(context, *arguments, Decision::kConfirmed);
      }));
  arguments->pictures.AddOptions(
      *with_word("remove", "Take a keyword off, or reject it")->callback([arguments, &context] {
        RunDecide(context, *arguments, Decision::kRejected);
      }));
  with_word("teach", "Learn a keyword, and suggest it for other pictures")
      ->callback([arguments, &context] { RunTeach(context, *arguments); })
      ->add_option("--saved", arguments->search, "Start from this saved search")
      ->type_name("NAME");
  with_word("forget", "Stop suggesting a keyword")->callback([arguments, &context] {
    Collection collection(context.collection);
    const std::string keyword = TidyKeyword(arguments->word);
    if (!CountKeywords(collection)[keyword].taught) {
      throw Error(fmt::format("\"{}\" is not a taught keyword.", keyword));
    }
    ForgetTeaching(collection, keyword);
    ListKeywords(context);
  });

  CLI::App& rate = *command.add_subcommand("rate", "Give pictures stars");
  rate.add_option("STARS", arguments->stars)->required()->check(CLI::Range(0, 5));
  arguments->pictures.AddOptions(rate);
  rate.callback([arguments, &context] {
    Collection collection(context.collection);
    ReportChange(context,
                 SetRating(collection, arguments->pictures.Find(collection), arguments->stars));
  });
  command.add_subcommand("list", "List the keywords")->callback([&context] {
    ListKeywords(context);
  });
  command.add_subcommand("write", "Write the changes to XMP sidecars")
      ->callback([arguments, &context] { RunWrite(context, *arguments); })
      ->add_option("--form", arguments->form, "Name new sidecars like this from now on")
      ->check(CLI::IsMember({"photo.jpg.xmp", "photo.xmp"}));
}

const Command kKeywordCommand("keyword", "Set, teach and write keywords and stars", SetUpKeyword);

}  // namespace
}  // namespace akin::cli
