#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>

#include "core/pipeline/update.h"
#include "core/store/query.h"
#include "core/store/saved_searches.h"
#include "tests/support/locations.h"
#include "tests/support/pictures.h"
#include "tests/support/scoped_variable.h"

namespace akin::test {

namespace fs = std::filesystem;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

template <typename Action>
std::string ErrorOf(const Action& action) {
  try {
    action();
  } catch (const Error& error) {
    return error.what();
  }
  return "No error.";
}

// A collection, and a scratch folder for its pictures. Names are relative to that folder.
class Library : public testing::Test {
 protected:
  Library() { options.decoder.program = Program("akin-faulty-decoder"); }

  fs::path At(const fs::path& name) const { return scratch / name; }
  void Put(const fs::path& name, int seed) const { WriteJpeg(At(name), SyntheticPicture(seed)); }

  void Move(const fs::path& from, const fs::path& to) const {
    fs::create_directories(At(to).parent_path());
    fs::rename(At(from), At(to));
  }

  // See tests/faults.
  void SetFileFault(const fs::path& name, std::string_view fault) const {
    WriteFile(At(name).parent_path() / ("." + name.filename().string() + ".fault"), fault);
  }
  void SetFolderFault(const fs::path& name, std::string_view fault) const {
    WriteFile(At(name) / ".fault", fault);
  }

  IndexSummary Update(const std::vector<fs::path>& folders = {}, const Job& job = {}) {
    WriteFile(At("log"), "");
    options.folders.clear();
    for (const fs::path& folder : folders) options.folders.push_back(At(folder));
    IndexSummary summary = UpdateFiles(collection, options, job);
    EXPECT_FALSE(Query(collection, "PRAGMA foreign_key_check").Next());
    return summary;
  }

  // In the last update.
  std::ptrdiff_t FilesOpened() const { return std::ranges::count(ReadFile(At("log")), 'o'); }
  std::ptrdiff_t FilesDecoded() const { return std::ranges::count(ReadFile(At("log")), 'd'); }

  std::string NameOf(const fs::path& path) const { return path.lexically_relative(scratch.Path()); }

  template <typename Files>
  std::vector<std::string> NamesOf(const Files& files) const {
    std::vector<std::string> names;
    names.reserve(files.size());
    for (const auto& file : files) names.push_back(NameOf(file.path));
    return names;
  }
  std::vector<std::string> Names() const { return NamesOf(LoadPictures(collection)); }
  std::vector<std::string> Skipped() const { return NamesOf(ListSkipped(collection)); }

  PictureId Id(const fs::path& name) const { return FindPicture(collection, At(name)).value(); }
  Picture Get(const fs::path& name) const { return LoadPicture(collection, Id(name)).value(); }

  SearchId SaveMarks(const std::string& name, const fs::path& query, const fs::path& relevant) {
    const SearchRequest request{.query = {{Id(query)}}, .relevant = {{Id(relevant)}}};
    return SaveSearch(collection, {.name = name, .history = {{request}}});
  }

  // Where the search's relevant picture lies, if it is in the collection.
  std::string MarkedIn(SearchId search) const {
    const Example mark = LoadSearch(collection, search).value().Request().relevant.at(0);
    const std::optional<Picture> picture = LoadPicture(collection, mark.picture.value());
    return picture ? NameOf(picture->path) : "nowhere";
  }

  ScratchFolder scratch;
  ScopedVariable log{"AKIN_DECODER_LOG", At("log")};
  Collection collection{At("collection.akin"), Collection::Open::kOrCreate};
  IndexOptions options;
};

}  // namespace akin::test
