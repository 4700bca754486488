#include <random>

#include "core/search/example_files.h"
#include "core/store/backup.h"
#include "core/store/folders.h"
#include "core/store/settings.h"
#include "tests/support/library.h"

namespace akin::test {
namespace {

using Searches = Library;
using Backup = Library;

SavedSearch RandomSearch(std::size_t steps, unsigned seed) {
  std::mt19937 random(seed);
  const auto below = [&](int count) { return static_cast<int>(random() % count); };
  SavedSearch search{.name = "O'Hara \"写真\"; --" + std::to_string(seed)};
  for (SearchStep step; search.history.size() < steps; search.history.push_back(step)) {
    SearchRequest& request = step.request;
    auto& list = *std::array{&request.query, &request.relevant, &request.irrelevant}[below(3)];
    const int place = below(static_cast<int>(list.size()) + 1);
    const std::array<Example, 5> examples = {
        {{below(3) + 1},
         {.picture = 2, .area = Area{0.1F, 0.2F, 0.3F, 1.F / 3}},
         {.picture = 3, .regions = {0, below(9)}},
         {.thumbnail = {0, 255, std::uint8_t(below(2))}, .origin = "/caf\xE9.jpg"},
         {.words = "a \"red\" boat"}}};
    if (const int action = below(9); action < 5) {
      list.insert(list.begin() + place, examples[action]);
    } else if (action < 8) {
      list.erase(list.begin() + place, list.begin() + std::min<int>(place + 2, list.size()));
    } else {
      ++step.round;
      request.method = static_cast<Method>(below(3));
      request.weighting = {static_cast<Weighting::Mode>(below(3)), {{"lbp", below(9) / 7.F}}};
      request.filter = {};
      if (below(2) == 0) request.filter = {"/a\n", std::chrono::local_days(std::chrono::days(-9))};
      request.fold = below(2) == 0;
      request.top = below(99);
    }
  }
  search.position = below(static_cast<int>(steps));
  return search;
}

TEST_F(Searches, RandomHistoriesComeBackAsSaved) {
  for (unsigned seed = 0; seed < 20; ++seed) {
    SavedSearch search = RandomSearch(60, seed);
    search.id = SaveSearch(collection, search);
    EXPECT_EQ(LoadSearch(collection, FindSearch(collection, search.name).value()), search);
  }
  EXPECT_EQ(ListNamedSearches(collection).size(), 20);
}

TEST_F(Searches, OnlyTheOldestUndoStepsAreDropped) {
  SavedSearch search = RandomSearch(kUndoSteps + 30, 1);
  search.position = kUndoSteps + 20;
  search.id = SaveSearch(collection, search);
  search.history.erase(search.history.begin(), search.history.begin() + 20);
  search.position = kUndoSteps;
  EXPECT_EQ(LoadSearch(collection, search.id), search);
}

TEST_F(Searches, RunningLeavesOutOnlyPicturesOfWhichNothingIsKnown) {
  const Example words{.words = "boats"};
  const Example outside{.thumbnail = {1}};
  EXPECT_THAT(ExampleFiles(collection).AsTheyAreNow({.query = {words, {7}, outside}}).query,
              ElementsAre(words, outside));
}

TEST_F(Searches, ATakenNameIsRefused) {
  SavedSearch search = RandomSearch(3, 1);
  const SearchId id = SaveSearch(collection, search);
  EXPECT_THAT(ErrorOf([&] { SaveSearch(collection, search); }), HasSubstr("already a search"));
  search.id = id;
  EXPECT_EQ(SaveSearch(collection, search), id);
  DeleteSearch(collection, id);  // By another program, say, while the window has it open.
  EXPECT_EQ(LoadSearch(collection, SaveSearch(collection, search)), search);
}

TEST_F(Searches, AnUnnamedSearchLastsUntilItIsLeft) {
  WritePictures(At("p"), 2);
  Update({"p"});
  const SearchId marked = SaveMarks("", "p/0.jpg", "p/1.jpg");
  SetCurrentSearch(collection, marked);
  ASSERT_EQ(RelevantSets(collection).size(), 1);
  EXPECT_THAT(RelevantSets(collection)[0].pictures, ElementsAre(Id("p/0.jpg"), Id("p/1.jpg")));
  const SearchId next = SaveSearch(collection, {.history = {{{.query = {{Id("p/0.jpg")}}}}}});
  SetCurrentSearch(collection, next);
  EXPECT_EQ(CurrentSearch(Collection(collection.File())), next);
  EXPECT_FALSE(LoadSearch(collection, marked));
}

TEST_F(Backup, RestoresAllThatTheUserMadeIntoANewCollection) {
  WritePictures(At("p\xFF"), 3);
  Put("p\xFF/copy of 1.jpg", 1);
  Put("p\xFF/private/a.jpg", 5);
  Update({"p\xFF"});
  ExcludeFolder(collection, At("p\xFF/private"));
  SaveSetting(collection, "bytes", std::string("\0\xFF", 2));
  SaveSetting(collection, "text", "é");
  SetCurrentSearch(collection, SaveMarks("copy", "p\xFF/0.jpg", "p\xFF/copy of 1.jpg"));
  SaveMarks("moved", "p\xFF/1.jpg", "p\xFF/2.jpg");
  fs::remove(At("p\xFF/0.jpg"));
  Update();
  const auto settings = LoadSettings(collection);
  ExportBackup(collection, At("backup.json"));
  EXPECT_EQ(fs::status(At("backup.json")).permissions(), fs::perms(0600));
  EXPECT_THAT(ErrorOf([&] { ExportBackup(collection, At("backup.json")); }), HasSubstr("exists"));

  Move("p\xFF/2.jpg", "p\xFF/later/two.jpg");
  collection = Collection(At("new.akin"), Collection::Open::kOrCreate);
  const BackupSummary summary = ImportBackup(collection, At("backup.json"));
  EXPECT_EQ(std::tie(summary.folders, summary.searches), std::tuple(1, 2));
  EXPECT_EQ(ImportBackup(collection, At("backup.json")).searches, 0);
  EXPECT_EQ(Update().added, 3);
  EXPECT_EQ(LoadSettings(collection), settings);
  const SearchId current = CurrentSearch(collection).value();
  EXPECT_EQ(MarkedIn(current), "p\xFF/copy of 1.jpg");
  EXPECT_EQ(ExampleFiles(collection)
                .AsTheyAreNow(LoadSearch(collection, current)->Request())
                .query.size(),
            1);
  EXPECT_EQ(MarkedIn(FindSearch(collection, "moved").value()), "p\xFF/later/two.jpg");
  EXPECT_EQ(ImportBackup(collection, At("backup.json")).searches, 0);
}

TEST_F(Backup, NeverReplacesASearchOfTheSameName) {
  WritePictures(At("p"), 3);
  Update({"p"});
  const SearchId old = SaveMarks("s", "p/0.jpg", "p/1.jpg");
  ExportBackup(collection, At("backup.json"));
  DeleteSearch(collection, old);
  const SearchId kept = SaveMarks("s", "p/0.jpg", "p/2.jpg");
  EXPECT_EQ(ImportBackup(collection, At("backup.json")).searches, 1);
  EXPECT_EQ(MarkedIn(kept), "p/2.jpg");
  EXPECT_EQ(MarkedIn(FindSearch(collection, "s (2)").value()), "p/1.jpg");
}

TEST_F(Backup, AFaultyFileImportsNothing) {
  const auto import = [&](std::string_view text) {
    WriteFile(At("backup.json"), text);
    return ErrorOf([&] { ImportBackup(collection, At("backup.json")); });
  };
  for (const char* text : {"", "[]", "{}", R"({"akin_backup": 1, "fold)"}) {
    EXPECT_THAT(import(text), HasSubstr("not an Akin backup"));
  }
  EXPECT_THAT(import(R"({"akin_backup": 2})"), HasSubstr("newer version"));
  EXPECT_THAT(import(R"({"akin_backup": 1, "folders": ["/a"], "exclusions": [7],
                         "settings": {}, "pictures": {}, "searches": []})"),
              HasSubstr("Nothing was imported"));
  EXPECT_THAT(ListFolders(collection), IsEmpty());
}

}  // namespace
}  // namespace akin::test
