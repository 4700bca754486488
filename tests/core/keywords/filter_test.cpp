#include "core/store/filter/filter.h"

#include <fmt/core.h>

#include <random>

#include "core/store/file_metadata.h"
#include "core/store/filter/blocks.h"
#include "core/store/filter/terms.h"
#include "core/store/folders.h"
#include "core/store/picture_rows.h"
#include "tests/core/keywords/tagged_library.h"

namespace akin::test {
namespace {

TEST_F(Tagged, FiltersByWhatExifToolWrote) {
  Put("photos/Trip/a.jpg", 1);
  Put("photos/Trip/b.jpg", 2);
  Put("photos/home/Crème.jpg", 3);
  ExifTool(At("photos/Trip/a.jpg"),
           {"-Subject=Küste", "-HierarchicalSubject=Places|France|Paris", "-XMP:Rating=5",
            "-Make=Canon", "-Model=Canon EOS R6", "-DateTimeOriginal=2019:12:31 23:59:59",
            "-FNumber=2.8", "-ISO=800", "-XMP:Description=Évening light", "-XMP:Label=Red"});
  ExifTool(At("photos/Trip/b.jpg.xmp"),
           {"-Subject=küstenweg", "-Subject=private", "-Subject=ガス", "-Rating=4",
            "-DateTimeOriginal=2020:01:01 00:00:00", "-PersonInImage=Søren"});
  Update({"photos"});
  const std::vector<std::pair<std::string, Strings>> cases = {
      {R"(keyword:küste rating:>=4 camera:"EOS R6" date:2019 folder:trip -keyword:private)", {"a"}},
      {"keyword:KUSTE", {"a"}},
      {"kuste", {"a", "b"}},
      {"-kuste", {"Crème"}},
      {"keyword:france", {"a"}},
      {"keyword:\"France | Paris\"", {"a"}},
      {"keyword:Places|Paris", {}},
      {"keyword:ガス", {"b"}},
      {"keyword:カス", {}},
      {"-keyword:*", {"Crème"}},
      {"rating:4", {"b"}},
      {"rating:>4", {"a"}},
      {"rating:<4", {"Crème"}},
      {"rating:1..4", {"b"}},
      {"date:2020-01", {"b"}},
      {"date:<=2019-12-31", {"a"}},
      {"date:2019..2020", {"a", "b"}},
      {"aperture:2.8 iso:>=800 label:red camera:“eos r6”", {"a"}},
      {"evening", {"a"}},
      {"soren", {"b"}},
      {"creme", {"Crème"}},
      {"home", {"Crème"}},
      {scratch.Path().filename(), {}},
      {TermText("folder", fs::canonical(At("photos/Trip")).native()), {"a", "b"}},
      {"' OR 1=1 %", {}}};
  for (const auto& [where, names] : cases) EXPECT_EQ(Where(where), names) << where;

  EXPECT_THAT(CompleteTerm(collection, "-keyword:kus", 9),
              ElementsAre("-keyword:Küste", "-keyword:küstenweg"));
  EXPECT_THAT(CompleteTerm(collection, "camera:\"r", 9), ElementsAre("camera:\"Canon EOS R6\""));
  EXPECT_THAT(CompleteTerm(collection, "tri", 9), ElementsAre("folder:Trip"));
  EXPECT_THAT(CompleteTerm(collection, "rat", 9), ElementsAre("rating:"));

  const nlohmann::json listed = Cli({"list", "--where", "keyword:paris"})["images"];
  ASSERT_EQ(listed.size(), 1);
  EXPECT_EQ(listed[0]["keywords"], Strings({"Küste", "Places|France|Paris"}));
  EXPECT_EQ(listed[0]["rating"], 5);
  EXPECT_EQ(listed[0]["caption"], "Évening light");
  EXPECT_EQ(listed[0]["camera"], "Canon EOS R6");
}

TEST_F(Tagged, FiltersFollowEveryKindOfChange) {
  Put("photos/a.jpg", 1);
  Update({"photos"});
  const std::string where = "sea";
  EXPECT_THAT(Where(where), IsEmpty());
  const TagChange undo = Add("photos/a.jpg", "sea");
  EXPECT_THAT(Where(where), ElementsAre("a"));
  ApplyChange(collection, undo);
  EXPECT_THAT(Where(where), IsEmpty());
  Move("photos/a.jpg", "photos/sea/a.jpg");
  Update();
  EXPECT_THAT(Where(where), ElementsAre("a"));
  Put("photos/b.jpg", 2);
  Update();
  EXPECT_THAT(Where(where), ElementsAre("a"));
  ExifTool(At("photos/b.jpg.xmp"), {"-Title=Sea"});
  Update();
  EXPECT_THAT(Where(where), ElementsAre("a", "b"));
}

// The blocks are refreshed after some changes only, so filters meet stored, stale and missing ones.
TEST_F(Tagged, FiltersAgreeWithTheTablesThroughRandomChanges) {
  std::mt19937 random(1);
  const auto any_word = [&] { return std::array{"ash", "elm", "oak"}[random() % 3]; };
  const auto any_path = [&] {
    return fmt::format("/{}/{}{}.jpg", any_word(), random(), any_word());
  };
  const auto any_picture = [&] {
    const std::vector<PictureId> all = PicturesPassing(collection, {});
    return std::array{all[random() % all.size()]};
  };
  const auto add = [&] {
    Execute(collection, "UPDATE state SET last_picture = last_picture + ?", random() % 300);
    AddPicture(collection, any_path(), {}, {}, {{1}});
  };
  const std::vector<std::function<void()>> changes = {
      add,
      [&] { RemovePictures(collection, any_picture()); },
      [&] { PlacePicture(collection, any_picture()[0], any_path(), {}); },
      [&] {
        StoreFileMetadata(collection, any_picture()[0],
                          {.keywords = {any_word()}, .rating = random() % 6}, 1);
      },
      [&] { Decide(collection, any_picture(), any_word(), static_cast<Decision>(random() % 3)); },
      [&] { SetRating(collection, any_picture(), random() % 6); },
      [&] { DeleteEdits(collection, any_picture()[0]); },
      [&] {
        Execute(collection, "UPDATE pictures SET id = ? WHERE id = ?", NewPictureId(collection),
                any_picture()[0]);
      }};
  for (int i = 0; i < 30; ++i) add();
  for (int step = 0; step < 200; ++step) {
    const BulkChange leaves_blocks_missing(collection);
    WriteTransaction transaction(collection);
    changes[random() % changes.size()]();
    transaction.Commit();
    std::map<std::string, std::vector<PictureId>> expected = {
        {"keyword:oak", {}}, {"-rating:>=3", {}}, {"elm", {}}};
    for (const PictureId id : PicturesPassing(collection, {})) {
      const Metadata metadata = LoadMetadata(collection, id);
      if (std::ranges::contains(metadata.keywords, "oak")) expected["keyword:oak"].push_back(id);
      if (metadata.rating.value_or(0) < 3) expected["-rating:>=3"].push_back(id);
      if (std::ranges::contains(metadata.keywords, "elm") ||
          LoadPicture(collection, id).value().path.native().contains("elm")) {
        expected["elm"].push_back(id);
      }
    }
    for (const auto& [where, pictures] : expected) {
      ASSERT_EQ(PicturesWhere(collection, where), pictures) << where << step;
      std::vector<PictureId> kept = PicturesPassing(collection, {});
      KeepPassing(collection, where, kept);
      ASSERT_EQ(kept, pictures) << where << step;
    }
    if (step % 3 != 0) RefreshFilterBlocks(collection);
  }
  EXPECT_GT(Query(collection, "SELECT count(DISTINCT block) FROM filter_blocks").FirstInteger(), 3);
}

TEST_F(Tagged, ACommitPacksAgainWhatItDropped) {
  Put("photos/a.jpg", 1);
  Update({"photos"});
  const auto blocks = [&] {
    return Query(collection, "SELECT count(*) FROM filter_blocks").FirstInteger();
  };
  const auto complete = blocks();
  WriteTransaction transaction(collection);
  Execute(collection, "INSERT INTO rating_edits VALUES (?, 4, 0, 1)", Id("photos/a.jpg"));
  EXPECT_LT(blocks(), complete);
  transaction.Commit();
  EXPECT_EQ(blocks(), complete);
  EXPECT_THAT(PicturesWhere(collection, "rating:4"), ElementsAre(Id("photos/a.jpg")));
}

TEST_F(Tagged, ExcludingErasesWhatFiltersKeptOfAPicture) {
  Put("photos/a.jpg", 1);
  Put("photos/private/b.jpg", 2);
  ExifTool(At("photos/private/b.jpg.xmp"), {"-Description=Hidden Words"});
  Update({"photos"});
  const auto stored = [&] {
    return ReadFile(collection.File()) + ReadFile(collection.File().native() + "-wal");
  };
  ASSERT_TRUE(stored().contains("hidden words"));
  ExcludeFolder(collection, At("photos/private"));
  EXPECT_FALSE(stored().contains("hidden words"));
  EXPECT_THAT(Where("-hidden"), ElementsAre("a"));
}

TEST(FilterText, NamesThePartThatIsNotUnderstood) {
  for (const std::string part :
       {"colour:red", "rating:many", "rating:>=", "rating:nan", "date:2019-13", "date:19",
        "date:2019-02-30", "keyword:", "keyword:|", "camera:\"EOS R6"}) {
    EXPECT_THAT(ErrorOf([&] { CheckFilter("sea rating:3 " + part); }), HasSubstr(part));
  }
  CheckFilter("12:30 \"note: red\" -");
}

TEST(FilterText, AnyValueSurvivesQuoting) {
  const Strings pieces = {"a", " ", "\"", ":", "-", "“", "”", "é", "\u00A0", "|"};
  std::mt19937 random(1);
  for (int i = 0; i < 2000; ++i) {
    std::string value;
    for (int n = 0; n <= i % 5; ++n) value += pieces[random() % pieces.size()];
    const std::vector<FilterTerm> terms = SplitFilter(TermText("keyword", value) + " next");
    ASSERT_EQ(terms.size(), 2) << value;
    ASSERT_EQ(terms[0].value, value);
  }
}

}  // namespace
}  // namespace akin::test
