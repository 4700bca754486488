#include "app/cli/chosen_pictures.h"

#include <fmt/core.h>

#include <set>

#include "app/paths_argument.h"
#include "core/base/json_paths.h"
#include "core/base/text.h"
#include "core/store/catalogue.h"
#include "core/store/filter/filter.h"
#include "core/store/filter/terms.h"
#include "core/store/picture_rows.h"
#include "core/store/saved_searches.h"

namespace akin::cli {

void AddWhereOption(CLI::App& command, std::string& where) {
  command
      .add_option_function<std::string>(
          "--where",
          [&where](const std::string& text) {
            try {
              if (!IsUtf8(text)) throw Error("A filter must be text in UTF-8.");
              CheckFilter(text);
            } catch (const Error& error) {
              throw CLI::ValidationError("--where", error.what());
            }
            where = JoinFilters(where, text);
          },
          "Only pictures that pass this filter, such as 'keyword:coast rating:>=4'")
      ->type_name("FILTER")
      ->trigger_on_parse();
}

void ChosenPictures::AddOptions(CLI::App& command) {
  TakePaths(command.add_option("IMAGE", paths_, "Pictures of the collection"));
  command.add_option("--saved", saved_, "The examples and relevant marks of this saved search")
      ->type_name("NAME");
  AddWhereOption(command, where_);
}

std::vector<PictureId> ChosenPictures::Find(const Collection& collection) const {
  if (paths_.empty() && !saved_) {
    if (where_.empty()) throw CLI::RequiredError("IMAGE, --saved or --where");
    return PicturesPassing(collection, {.where = where_});
  }
  std::vector<PictureId> pictures;
  std::set<PictureId> seen;
  const auto add = [&](PictureId picture) {
    if (HasPicture(collection, picture) && seen.insert(picture).second) pictures.push_back(picture);
  };
  for (const std::string& path : paths_) {
    const std::optional<PictureId> picture = FindPicture(collection, PathFromJson(path));
    if (!picture) throw Error(fmt::format("{} is not a picture of the collection.", path));
    add(*picture);
  }
  if (saved_) {
    const std::optional<SearchId> id = FindSearch(collection, *saved_);
    if (!id) throw Error(fmt::format("No search is saved as \"{}\".", *saved_));
    const SearchRequest request = LoadSearch(collection, *id).value().Request();
    for (const std::vector<Example>* examples : {&request.query, &request.relevant}) {
      for (const Example& example : *examples) add(example.picture.value_or(0));
    }
  }
  KeepPassing(collection, where_, pictures);
  return pictures;
}

}  // namespace akin::cli
