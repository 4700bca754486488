#include <nlohmann/json.hpp>

#include "core/features/jseg_regions.h"
#include "core/models/model_info.h"
#include "core/search/searcher.h"
#include "core/store/backup.h"
#include "core/store/descriptions.h"
#include "core/store/folders.h"
#include "core/store/labels.h"
#include "core/store/missing_pictures.h"
#include "core/store/packing.h"
#include "tests/support/library.h"

namespace akin::test {
namespace {

// The files of tests/data/format1 were written by Akin 1.0, and their originals do not exist. What
// is expected here is what make.sh did. It must never be adapted to the code.
class Format1 : public testing::Test {
 protected:
  Format1() {
    const Bytes bytes = Decompress(ReadFile(ProjectData("format1/collection.akin.zst")));
    WriteFile(file, std::string(bytes.begin(), bytes.end()));
  }

  static nlohmann::json Recorded(const std::string& name) {
    return nlohmann::json::parse(ReadFile(ProjectData("format1/" + name)));
  }

  static std::vector<std::string> PathsOf(const Collection& collection,
                                          const std::vector<Example>& examples) {
    std::vector<std::string> paths;
    paths.reserve(examples.size());
    for (const Example& example : examples) {
      paths.push_back(LoadIdentity(collection, example.picture.value()).value().path);
    }
    return paths;
  }

  static SavedSearch Named(const Collection& collection, const std::string& name) {
    return LoadSearch(collection, FindSearch(collection, name).value()).value();
  }

  static void ExpectWhatTheUserMade(const Collection& collection) {
    EXPECT_THAT(ListFolders(collection),
                ElementsAre(testing::Field(&Folder::path, "/photos/album")));
    EXPECT_THAT(ListExclusions(collection), ElementsAre("/photos/album/private"));
    EXPECT_EQ(ChosenLabels(collection).source, LabelSource::kCsv);

    const SavedSearch reds = Named(collection, "Reds");
    ASSERT_EQ(reds.history.size(), 2);
    EXPECT_TRUE(reds.history[0].request.fold);
    EXPECT_THAT(PathsOf(collection, reds.history[0].request.relevant),
                ElementsAre("/photos/album/red/2.jpg"));
    EXPECT_THAT(PathsOf(collection, reds.Request().query), ElementsAre("/photos/album/red/1.jpg"));
    EXPECT_THAT(PathsOf(collection, reds.Request().relevant),
                ElementsAre("/photos/album/red/2.jpg", "/photos/album/red/5.jpg"));
    EXPECT_THAT(PathsOf(collection, reds.Request().irrelevant),
                ElementsAre("/photos/album/blue/1.jpg"));
    EXPECT_EQ(reds.Request().filter.first_day,
              std::chrono::local_days(std::chrono::year(2000) / 1 / 1));

    const SearchRequest outside = Named(collection, "Outside").Request();
    EXPECT_EQ(outside.query.at(0).origin, "/photos/outside.jpg");
    EXPECT_EQ(outside.query.at(0).area, (Area{0, 0, 0.5F, 1}));
    EXPECT_EQ(DecodeThumbnail(outside.query.at(0).thumbnail).size(), cv::Size(96, 64));
    EXPECT_EQ(outside.weighting, (Weighting{Weighting::Mode::kCustom, {{"lbp", 2}}}));
    EXPECT_EQ(Named(collection, "Words").Request().query.at(0).words, "green");
  }

  // By every family that 1.0 had, the models' included, though none is installed here.
  void ExpectRankingOf1() const {
    const Collection collection(file);
    const Searcher searcher(file);
    const SearchResult result = searcher.Search(
        {.query = {{FindPicture(collection, "/photos/album/green/1.jpg")}}, .top = 4});
    std::vector<std::string> found;
    found.reserve(result.hits.size());
    for (const Hit& hit : result.hits) found.push_back(LoadPicture(collection, hit.picture)->path);
    const nlohmann::json recorded = Recorded("search.json");
    std::vector<std::string> expected;
    for (const nlohmann::json& hit : recorded["results"]) expected.push_back(hit["path"]);
    EXPECT_THAT(found, testing::UnorderedElementsAreArray(expected));
    for (const nlohmann::json& entry : recorded["weights"]) {
      const FamilyIndex family = FindFamily(entry["feature"].get<std::string>()).value();
      EXPECT_EQ(std::ranges::count(searcher.CurrentRecommendation().families, family,
                                   &FamilyRating::family),
                1)
          << entry;
    }
    for (const char* name : {"Reds", "Outside"}) {
      EXPECT_THAT(searcher.Search(Named(collection, name).Request()).hits, testing::Not(IsEmpty()));
    }
  }

  ScratchFolder scratch;
  fs::path file = scratch / "old.akin";
};

TEST_F(Format1, ACollectionOpensWhole) {
  const Collection collection(file);
  ExpectWhatTheUserMade(collection);
  EXPECT_EQ(ChosenLabels(collection).classes.size(), 14);
  const nlohmann::json listed = Recorded("list.json");
  const std::vector<Picture> pictures = LoadPictures(collection);
  ASSERT_EQ(pictures.size(), listed["images"].size());
  for (std::size_t i = 0; i < pictures.size(); ++i) {
    EXPECT_EQ(pictures[i].path, listed["images"][i]["path"].get<std::string>());
    EXPECT_EQ(DecodeThumbnail(LoadThumbnail(collection, pictures[i].id)).cols, pictures[i].width);
  }
  EXPECT_EQ(ListSkipped(collection).at(0).path, "/photos/album/broken.jpg");
  const PictureId deleted = Named(collection, "Reds").Request().relevant.at(1).picture.value();
  EXPECT_THAT(LoadMissingThumbnail(collection, deleted), testing::Not(IsEmpty()));
  EXPECT_FALSE(Query(collection, "PRAGMA foreign_key_check").Next());
}

TEST_F(Format1, ItGetsTheSchemaOfANewCollection) {
  const auto schema_of = [](const Collection& collection) {
    return Query(
               collection,
               "SELECT replace(sql, '\"', '') FROM sqlite_schema WHERE sql NOT NULL ORDER BY name")
        .Paths();
  };
  EXPECT_EQ(schema_of(Collection(file)),
            schema_of(Collection(scratch / "new.akin", Collection::Open::kOrCreate)));
}

TEST_F(Format1, ItsFeaturesAreThoseThatWouldBeComputedAgain) {
  const Collection collection(file);
  const PictureId picture = LoadPictures(collection).at(3).id;
  Description fresh(LoadThumbnail(collection, picture));
  for (const char* key :
       {"hsv-128", "rgb-128", "yuv-128", "gabor", "glcm", "edges", "dominant-colours",
        "correlogram", "layout", "gabor-grid", "lbp", "phog", "regions", "jseg"}) {
    const FeatureSet stored = LoadFeatures(collection, picture, FindFamily(key).value()).value();
    const FeatureSet& expected = *fresh.Features(FindFamily(key).value());
    ASSERT_EQ(stored.global.size(), expected.global.size()) << key;
    ASSERT_EQ(stored.local.rows(), expected.local.rows()) << key;
    EXPECT_TRUE(stored.global.isApprox(expected.global, 0.02F)) << key;
    EXPECT_TRUE(stored.local.isApprox(expected.local, 0.02F)) << key;
    EXPECT_TRUE(WeightsOf(stored.places).isApprox(WeightsOf(expected.places), 0.02F)) << key;
  }
}

TEST_F(Format1, ItIsSearchedBeforeAndAfterAnUpdateWithTheOriginalsOffline) {
  ExpectRankingOf1();
  Collection collection(file);
  EXPECT_THAT(UpdateCollection(collection, {}, {}).offline, ElementsAre("/photos/album"));
  EXPECT_EQ(CountPictures(collection), 14);
  ExpectRankingOf1();
  ExpectWhatTheUserMade(collection);
  EXPECT_EQ(
      Query(collection, "SELECT count(*) FROM features WHERE extractor IN ('learned', 'words')")
          .FirstInteger(),
      2 * 14);
}

TEST_F(Format1, ABackupImports) {
  Collection collection(scratch / "new.akin", Collection::Open::kOrCreate);
  ImportBackup(collection, ProjectData("format1/backup.json"));
  ExpectWhatTheUserMade(collection);
}

}  // namespace
}  // namespace akin::test
