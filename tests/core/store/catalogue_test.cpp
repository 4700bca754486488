#include "core/base/json_paths.h"
#include "core/pipeline/export.h"
#include "core/store/picture_rows.h"
#include "tests/support/library.h"

namespace akin::test {
namespace {

using namespace std::chrono;

class Catalogue : public Library {
 protected:
  // Without a file.
  PictureId Add(const fs::path& name, local_seconds taken = {}) {
    return AddPicture(collection, At(name), {},
                      {.width = 30, .height = 20, .taken = taken.time_since_epoch().count()}, {});
  }

  std::vector<std::string> Browse(const BrowseOptions& choice) const {
    std::vector<std::string> names;
    for (const PictureId id : BrowsePictures(collection, choice)) {
      names.push_back(NameOf(LoadPicture(collection, id)->path));
    }
    return names;
  }
};

TEST_F(Catalogue, OrdersNamesAsPeopleDo) {
  for (const char* name :
       {"b/IMG_10.jpg", "a/img_9.jpg", "a/Zebra.jpg", "a/Été.jpg", "a/IMG_011.jpg"}) {
    Add(name);
  }
  EXPECT_THAT(Browse({}), ElementsAre("a/Été.jpg", "a/img_9.jpg", "b/IMG_10.jpg", "a/IMG_011.jpg",
                                      "a/Zebra.jpg"));
}

TEST_F(Catalogue, NameFilterIgnoresCaseAndTakesTextLiterally) {
  for (const char* name : {"a/ÉTÉ.jpg", "a/100%.jpg", "a/it's.jpg", "été/x_y.jpg"}) Add(name);
  EXPECT_THAT(Browse({.where = "name:e\u0301té"}), ElementsAre("a/ÉTÉ.jpg"));
  EXPECT_THAT(Browse({.where = "%"}), ElementsAre("a/100%.jpg"));
  EXPECT_THAT(Browse({.where = "_"}), ElementsAre("été/x_y.jpg"));
  EXPECT_THAT(Browse({.folder = At("a"), .where = "'"}), ElementsAre("a/it's.jpg"));
}

TEST_F(Catalogue, FiltersByFolderAndWholeDays) {
  const local_days day(2020y / 5 / 17);
  const PictureId late = Add("a/late.jpg", day + 24h - 1s);
  const PictureId early = Add("a/deep/early.jpg", day);
  const PictureId before = Add("a b/before.jpg", day - 1s);
  const PictureId after = Add("a0/after.jpg", day + 24h);
  EXPECT_THAT(PicturesPassing(collection, {.folder = At("a/")}), ElementsAre(late, early));
  EXPECT_THAT(PicturesPassing(collection, {.first_day = day}), ElementsAre(late, early, after));
  EXPECT_THAT(PicturesPassing(collection, {.last_day = day}), ElementsAre(late, early, before));
  EXPECT_THAT(PicturesPassing(collection, {At("a0"), day, day}), IsEmpty());
  EXPECT_THAT(BrowsePictures(collection, {.order = PictureOrder::kDate}),
              ElementsAre(before, early, late, after));
  EXPECT_THAT(Browse({.folder = At("a")}), ElementsAre("a/deep/early.jpg", "a/late.jpg"));
}

TEST_F(Catalogue, CsvQuotesOddNamesAndOverwritesNothing) {
  const std::vector<ExportRow> rows = {
      {Add("=a,\"b\"\n.jpg", local_days(2020y / 5 / 17) + 61s), 0.5F}, {Add("caf\xE9.jpg")}};
  ExportCsv(collection, rows, At("out.csv"));
  const std::string folder = scratch.Path();
  const std::string expected = "path,score,width,height,taken\n\"" + folder +
                               "/=a,\"\"b\"\"\n.jpg\",0.5000,30,20,2020-05-17 00:01:01\n\"file://" +
                               folder + "/caf%E9.jpg\",,30,20,1970-01-01 00:00:00\n";
  EXPECT_EQ(ReadFile(At("out.csv")), expected);
  EXPECT_THAT(ErrorOf([&] { ExportCsv(collection, {}, At("out.csv")); }), HasSubstr("exists"));
  EXPECT_EQ(ReadFile(At("out.csv")), expected);
}

TEST_F(Catalogue, CopiesAndLinksTakeFreeNames) {
  const std::string longest = std::string(251, 'x') + ".jpg";
  std::vector<PictureId> pictures = {Add("offline/x.jpg")};
  for (const std::string& name : {std::string("a/x.jpg"), std::string("b/x.jpg"), "a/" + longest}) {
    WriteFile(At(name), name);
    pictures.push_back(Add(name));
  }
  WriteFile(At("out/x.jpg"), "mine");
  fs::create_symlink("nowhere", At("out/x (2).jpg"));
  for (const ExportAs kind : {ExportAs::kCopies, ExportAs::kLinks}) {
    const ExportSummary summary = ExportFiles(collection, pictures, At("out"), kind);
    EXPECT_EQ(summary.written, 3);
    EXPECT_THAT(NamesOf(summary.skipped), ElementsAre("offline/x.jpg"));
  }
  EXPECT_EQ(ReadFile(At("out/x.jpg")), "mine");
  EXPECT_FALSE(fs::exists(At("out/nowhere")));
  EXPECT_EQ(ReadFile(At("out/x (4).jpg")), "b/x.jpg");
  EXPECT_EQ(fs::last_write_time(At("out/x (4).jpg")), fs::last_write_time(At("b/x.jpg")));
  EXPECT_EQ(fs::read_symlink(At("out/x (5).jpg")), At("a/x.jpg"));
}

TEST(JsonPaths, EveryByteSurvives) {
  for (int byte = 1; byte < 256; ++byte) {
    for (const std::string start : {"/a%41 ", "/\xFF%41?#"}) {
      const std::string path = start + static_cast<char>(byte);
      EXPECT_EQ(PathFromJson(PathToJson(path)).native(), path);
    }
  }
  EXPECT_EQ(PathToJson("/写真 %41.jpg"), "/写真 %41.jpg");
}

}  // namespace
}  // namespace akin::test
