#include "core/pipeline/duplicates/trash.h"
#include "core/pipeline/keywords/suggestions.h"
#include "core/search/result.h"
#include "core/store/backup.h"
#include "core/store/keywords/taught_keywords.h"
#include "core/store/labels.h"
#include "tests/core/keywords/tagged_library.h"
#include "tests/support/indexed_folder.h"

namespace akin::test {
namespace {

TEST_F(Tagged, EditsLieOverTheFileAndCanBeUndone) {
  Put("photos/a.jpg", 1);
  Put("photos/b.jpg", 2);
  ExifTool(At("photos/a.jpg"), {"-HierarchicalSubject=Places|Paris", "-XMP:Rating=2"});
  Update({"photos"});
  EXPECT_EQ(Add("photos/a.jpg", "paris").CountPictures(), 0);
  const std::vector<TagChange> undo = {Add("photos/a.jpg", " Places | Rome "),
                                       Remove("photos/a.jpg", "PARIS"), Rate("photos/a.jpg", 5)};
  EXPECT_THAT(KeywordsOf("photos/a.jpg"), ElementsAre("Places|Rome"));
  EXPECT_THAT(Where("rating:5"), ElementsAre("a"));
  for (const TagChange& change : undo) ApplyChange(collection, change);
  EXPECT_THAT(KeywordsOf("photos/a.jpg"), ElementsAre("Places|Paris"));
  EXPECT_EQ(StarsOf("photos/a.jpg"), 2);
  EXPECT_THAT(PicturesWithPendingEdits(collection), IsEmpty());

  Add("photos/a.jpg", "Places|Rome");
  Add("photos/b.jpg", "Places|Rome");
  EXPECT_EQ(CountKeywords(collection),
            (std::map<std::string, KeywordCount>{
                {"Places", {2}}, {"Places|Paris", {1}}, {"Places|Rome", {2}}}));
  EXPECT_THAT(ErrorOf([&] { Add("photos/a.jpg", " | "); }), HasSubstr("empty"));
  EXPECT_THAT(ErrorOf([&] { Add("photos/a.jpg", "a\nb"); }), HasSubstr("one line"));
}

TEST_F(Tagged, EditsOutlastMovesAbsenceAndABackup) {
  Put("photos/a.jpg", 1);
  Put("photos/b.jpg", 2);
  Update({"photos"});
  Add("photos/a.jpg", "猫");
  Rate("photos/b.jpg", 4);
  TeachKeyword(collection, "猫", {.query = {{.words = "cat"}}});
  Move("photos/a.jpg", "away/a.jpg");
  Move("photos/b.jpg", "photos/new/c.jpg");
  Update();
  ExportBackup(collection, At("backup.json"));
  Move("away/a.jpg", "photos/back.jpg");
  Update();
  EXPECT_THAT(KeywordsOf("photos/back.jpg"), ElementsAre("猫"));
  EXPECT_EQ(StarsOf("photos/new/c.jpg"), 4);

  collection = Collection(At("new.akin"), Collection::Open::kOrCreate);
  ImportBackup(collection, At("backup.json"));
  Update();
  EXPECT_THAT(KeywordsOf("photos/back.jpg"), ElementsAre("猫"));
  EXPECT_EQ(StarsOf("photos/new/c.jpg"), 4);
  EXPECT_EQ(RequestForKeyword(collection, "猫", true).query.at(0).words, "cat");
}

TEST_F(Tagged, KeywordsPassToTheKeeperOfDuplicatesAndBack) {
  const ScopedVariable trash("XDG_DATA_HOME", At("data"));
  Put("photos/a.jpg", 1);
  Put("photos/b.jpg", 1);
  ExifTool(At("photos/b.jpg.xmp"), {"-Subject=theirs", "-Rating=3"});
  Update({"photos"});
  Add("photos/b.jpg", "mine");
  const std::array removals = {Removal{Get("photos/b.jpg"), Get("photos/a.jpg")}};
  const TrashReport report = MoveToTrash(collection, removals, {});
  Update();
  EXPECT_THAT(KeywordsOf("photos/a.jpg"), ElementsAre("mine", "theirs"));
  EXPECT_EQ(StarsOf("photos/a.jpg"), 3);
  UndoTrash(collection, report);
  Update();
  EXPECT_THAT(KeywordsOf("photos/a.jpg"), IsEmpty());
  EXPECT_THAT(KeywordsOf("photos/b.jpg"), ElementsAre("mine", "theirs"));
}

TEST_F(Tagged, ABackupImportsAKeywordThatCouldNotBeTyped) {
  const std::string long_one(2000, 'x');
  Put("photos/a.jpg", 1);
  Put("photos/b.jpg", 1);
  ExifTool(At("photos/b.jpg.xmp"), {"-Subject=" + long_one});
  Update({"photos"});
  PassTags(collection, Id("photos/b.jpg"), Id("photos/a.jpg"));
  ExportBackup(collection, At("backup.json"));
  collection = Collection(At("new.akin"), Collection::Open::kOrCreate);
  ImportBackup(collection, At("backup.json"));
  Update();
  EXPECT_THAT(KeywordsOf("photos/a.jpg"), ElementsAre(long_one));
}

TEST(TaughtKeywords, AreSuggestedForLaterPicturesAndNeverWrittenUnasked) {
  IndexedFolder folder(6, 8);
  const auto passing = [&](const std::string& where) {
    return PicturesPassing(folder.Store(), {.where = where});
  };
  TeachKeyword(folder.Store(), "mine",
               {.query = {folder.At(2, 0)},
                .relevant = {folder.At(2, 1), folder.At(2, 2)},
                .irrelevant = {folder.At(0, 0), folder.At(1, 0), folder.At(3, 0)}});
  WriteJpeg(folder.PathOf(2, 8), View(2, 8));
  folder.Update();
  const PictureId later = folder.At(2, 8).picture.value();
  EXPECT_THAT(passing("suggested:mine"), testing::Contains(later));
  EXPECT_LT(passing("suggested:mine").size(), 12);
  EXPECT_EQ(passing("keyword:mine").size(), 3);
  EXPECT_EQ(WriteSidecars(folder.Store()).written, 3);
  EXPECT_FALSE(fs::exists(folder.PathOf(2, 8) += ".xmp"));
  EXPECT_FALSE(fs::exists(folder.PathOf(0, 0) += ".xmp"));

  Decide(folder.Store(), std::array{later}, "mine", Decision::kRejected);
  UpdateSuggestions(folder.Store());
  EXPECT_THAT(passing("suggested:mine"), testing::Not(testing::Contains(later)));
  ForgetTeaching(folder.Store(), "mine");
  EXPECT_THAT(passing("suggested:*"), IsEmpty());
}

TEST(TaughtKeywords, WhatIsLeftCountsTheUnlikelyToo) {
  std::vector<Hit> hits(100, {.score = 0.2F});
  hits[0] = {.score = 1, .stacked = {2, 3}};
  EXPECT_EQ(EstimateMatchesLeft(hits).count, 23);
  EXPECT_FALSE(EstimateMatchesLeft(hits).or_more);
  hits.resize(1000, {.score = 0.2F});
  EXPECT_TRUE(EstimateMatchesLeft(hits).or_more);
}

TEST(KeywordCommands, SetKeywordsThatSearchesAndLabelsFollow) {
  IndexedFolder folder(3, 6);
  const auto run = [&](const Strings& arguments) { return CliJson(folder.File(), arguments); };
  const std::string query = folder.PathOf(0, 0);
  run({"search", query, "--relevant", folder.PathOf(0, 1), "--save", "two"});
  EXPECT_EQ(run({"keyword", "add", "pair", "--saved", "two"})["changed"], 2);
  EXPECT_EQ(run({"keyword", "remove", "pair", query, folder.PathOf(1, 1)})["changed"], 1);
  const nlohmann::json found = run({"search", query, "--where", "-keyword:pair"})["results"];
  EXPECT_EQ(found.size(), 16);
  const CliResult batch =
      RunCli({"--collection", folder.File(), "search", "--batch"},
             nlohmann::json({{"query", {query}}, {"where", "keyword:pair"}}).dump());
  ASSERT_EQ(batch.Json()["results"].size(), 1);
  EXPECT_EQ(batch.Json()["results"][0]["path"], folder.PathOf(0, 1).native());
  EXPECT_EQ(RunCli({"--collection", folder.File(), "list", "--where", "stars:4"}).status, 2);

  EXPECT_EQ(RunCli({"--collection", folder.File(), "keyword", "teach", "unheard"}).status, 1);
  EXPECT_FALSE(CountKeywords(folder.Store()).contains("unheard"));

  run({"keyword", "add", "all", "--where", "name:jpg"});
  run({"keyword", "add", "one", "--where", "folder:1"});
  const Labels labels = ReadLabels(folder.Store(), LabelSource::kKeywords);
  ASSERT_EQ(labels.classes.size(), 18);
  for (const auto& [picture, label] : labels.classes) {
    EXPECT_EQ(label, folder.SubjectOf(picture) == 1 ? 0 : 1);
  }
}

}  // namespace
}  // namespace akin::test
