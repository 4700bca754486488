#pragma once

#include "core/pipeline/keywords/sidecar_writer.h"
#include "core/store/keywords/keywords.h"
#include "tests/support/cli.h"
#include "tests/support/exiftool.h"
#include "tests/support/library.h"

namespace akin::test {

using Strings = std::vector<std::string>;
using testing::UnorderedElementsAre;

class Tagged : public Library {
 protected:
  Tagged() { options.decoder.program.clear(); }

  Strings Where(const std::string& where) const {
    Strings names;
    for (const PictureId id : PicturesPassing(collection, {.where = where})) {
      names.push_back(LoadPicture(collection, id).value().path.stem());
    }
    std::ranges::sort(names);
    return names;
  }
  Strings KeywordsOf(const fs::path& name) const {
    return LoadMetadata(collection, Id(name)).keywords;
  }
  int StarsOf(const fs::path& name) const {
    return LoadMetadata(collection, Id(name)).rating.value_or(0);
  }

  TagChange Add(const fs::path& name, const std::string& keyword) {
    return Decide(collection, std::array{Id(name)}, keyword, Decision::kConfirmed);
  }
  TagChange Remove(const fs::path& name, const std::string& keyword) {
    return Decide(collection, std::array{Id(name)}, keyword, Decision::kRejected);
  }
  TagChange Rate(const fs::path& name, int stars) {
    return SetRating(collection, std::array{Id(name)}, stars);
  }

  // As ExifTool reads them.
  nlohmann::json TagsIn(const fs::path& name, Strings arguments = {"-XMP:all"}) const {
    arguments.insert(arguments.begin(), {"-json", "-struct", "-n"});
    return nlohmann::json::parse(ExifTool(At(name), arguments)).at(0);
  }
  nlohmann::json Cli(const Strings& arguments) const {
    return CliJson(collection.File(), arguments);
  }
};

}  // namespace akin::test
