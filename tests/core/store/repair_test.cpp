#include "core/store/repair/repair.h"

#include <nlohmann/json.hpp>
#include <random>

#include "core/image/thumbnail.h"
#include "core/pipeline/check.h"
#include "core/search/searcher.h"
#include "core/store/automatic_backups.h"
#include "core/store/damage.h"
#include "core/store/erasure.h"
#include "core/store/packing.h"
#include "core/store/repair/check.h"
#include "core/store/schema.h"
#include "tests/support/library.h"

namespace akin::test {
namespace {

class Damage : public Library {
 protected:
  static constexpr std::size_t kPage = 2048;

  Damage() {
    WritePictures(At("p"), 8);
    Update({"p"});
    UpdateCollection(collection, options, {});
    SaveMarks("s", "p/0.jpg", "p/1.jpg");
    ranking = RankedNames();
    Close();
    BackUpIfChanged(file);
    intact = ReadFile(file);
  }

  void Close() { collection = Collection(At("other.akin"), Collection::Open::kOrCreate); }

  std::vector<std::string> RankedNames() const {
    const Collection store(file);
    const SearchRequest request = LoadSearch(store, FindSearch(store, "s").value())->Request();
    std::vector<std::string> names;
    for (const Hit& hit : Searcher(file).Prepare(request, {})->Results(5, {}).hits) {
      names.push_back(NameOf(LoadPicture(store, hit.picture)->path));
    }
    return names;
  }

  std::size_t RootOf(const std::string& table) const {
    const Collection store(file);
    return (*Query(store, "SELECT rootpage FROM sqlite_schema WHERE name = ?", table)
                 .FirstInteger() -
            1) *
           kPage;
  }

  RepairSummary ExpectRepairOf(const std::string& damaged) {
    WriteFile(file, damaged);
    EXPECT_THROW(CheckCollection(Collection(file), {}), CollectionDamaged);
    RepairSummary summary = RepairCollection(file);
    collection = Collection(file);
    UpdateCollection(collection, options, {});
    EXPECT_NO_THROW(CheckCollection(collection, {}));
    EXPECT_EQ(CountPictures(collection), 8);
    EXPECT_EQ(ListNamedSearches(collection).size(), 1);
    EXPECT_EQ(RankedNames(), ranking);
    Close();
    WriteFile(file, intact);
    return summary;
  }

  const fs::path file = At("collection.akin");
  std::vector<std::string> ranking;
  std::string intact;
};

TEST_F(Damage, AnyTableMayBeLost) {
  for (const std::string_view schema :
       {kUserSchema, kCatalogueSchema, kDerivedSchema, kFilterSchema}) {
    for (const std::string& table : TablesOf(schema)) {
      SCOPED_TRACE(table);
      const RepairSummary summary =
          ExpectRepairOf(std::string(intact).replace(RootOf(table), kPage, kPage, '\0'));
      if (schema == kDerivedSchema || table == "searches") {
        EXPECT_EQ(summary.backup.empty(), schema == kDerivedSchema);
      }
    }
  }
}

TEST_F(Damage, OneChangedByteOfAValueIsFound) {
  for (const char* select :
       {"SELECT data FROM models ORDER BY length(data) DESC", "SELECT jpeg FROM thumbnails",
        "SELECT data FROM features ORDER BY length(data) DESC",
        "SELECT data FROM signatures ORDER BY length(data) DESC",
        "SELECT data FROM filter_blocks ORDER BY length(data) DESC",
        "SELECT signature FROM keypoints ORDER BY length(signature) DESC"}) {
    SCOPED_TRACE(select);
    std::size_t at = std::string::npos;
    {
      const Collection store(file);
      Query row(store, select);
      ASSERT_TRUE(row.Next());
      for (std::size_t start = row.View(0).size() / 32; at == std::string::npos; start += 24) {
        const std::string_view stretch = row.View(0).substr(start, 24);
        if (intact.find(stretch) == intact.rfind(stretch)) at = intact.find(stretch);
      }
    }
    std::string damaged = intact;
    damaged.at(at) ^= 0x10;
    EXPECT_EQ(ExpectRepairOf(damaged).Losses(), "");
  }
}

TEST_F(Damage, WhatAnotherProgramMetIsRepairedThoughTheCheckWouldMissIt) {
  EXPECT_EQ(NoteAnyDamage(file, Error("No such file.")), "No such file.");
  EXPECT_NO_THROW(CheckCollection(Collection(file), {}));
  for (const bool thumbnail : {false, true}) {
    EXPECT_THAT(thumbnail ? NoteAnyDamage(file, BadThumbnail(""))
                          : NoteAnyDamage(file, CollectionDamaged()),
                HasSubstr("repair"));
    EXPECT_EQ(ExpectRepairOf(intact).Losses(), "");
  }
}

TEST_F(Damage, AFileThatIsCutShortOrHasNoHeaderIsRebuilt) {
  WriteFile(file, intact.substr(0, intact.size() - kPage));
  EXPECT_EQ(ExportBackupOfDamaged(file, At("saved.json")).searches, 1);
  ExpectRepairOf(intact.substr(0, intact.size() / 2));
  const std::string headless = std::string(intact).replace(0, kPage, kPage, '\0');
  EXPECT_EQ(ReadFile(ExpectRepairOf(headless).damaged_copy), headless);
}

TEST_F(Damage, RowsOnBothSidesOfADamagedPageAreSalvaged) {
  collection = Collection(file);
  for (int i = 100; i < 200; ++i) SaveMarks("number " + std::to_string(i), "p/2.jpg", "p/3.jpg");
  Execute(collection,
          "UPDATE searches SET history = history || '        ' WHERE name = 'number 150'");
  Close();
  std::string damaged = ReadFile(file);
  const std::size_t page = damaged.find("[]}        ");
  WriteFile(file, damaged.replace(page / kPage * kPage, kPage, kPage, '\0'));
  RepairCollection(file);
  const Collection repaired(file);
  EXPECT_THAT(ListNamedSearches(repaired).size(),
              testing::AllOf(testing::Ge(90), testing::Lt(101)));
  EXPECT_TRUE(FindSearch(repaired, "number 100") && FindSearch(repaired, "number 199"));
}

TEST_F(Damage, ProgramsThatHaveTheFileOpenSeeTheRepairedOne) {
  collection = Collection(file);
  RepairCollection(file);
  SaveMarks("after", "p/0.jpg", "p/2.jpg");
  EXPECT_EQ(ListNamedSearches(Collection(file)).size(), 2);
}

TEST_F(Damage, ADamagedCacheChangesNoResult) {
  const fs::path cache = file.native() + ".cache";
  std::mt19937 random(1);
  for (int round = 0; round < 10; ++round) {
    std::string bytes = ReadFile(cache);
    const std::size_t start = random() % bytes.size();
    std::generate(bytes.begin() + start / 2, bytes.begin() + start, std::ref(random));
    WriteFile(cache, bytes);
    EXPECT_EQ(RankedNames(), ranking);
    EXPECT_NE(ReadFile(cache), bytes);
  }
}

TEST_F(Damage, ACollectionOfFormat1IsSalvagedToo) {
  const Bytes bytes = Decompress(ReadFile(ProjectData("format1/collection.akin.zst")));
  const std::string whole(bytes.begin(), bytes.end());
  WriteFile(At("whole.akin"), whole);
  WriteFile(At("cut.akin"), whole.substr(0, whole.size() - kPage));
  RepairCollection(At("cut.akin"));
  const Collection expected(At("whole.akin"));
  const Collection repaired(At("cut.akin"));
  EXPECT_EQ(CountPictures(repaired), CountPictures(expected));
  EXPECT_EQ(LoadSearch(repaired, FindSearch(repaired, "Reds").value()),
            LoadSearch(expected, FindSearch(expected, "Reds").value()));
}

TEST_F(Damage, AForeignFileIsNotRepaired) {
  WriteFile(At("diary"), "Not a collection.");
  EXPECT_THAT(ErrorOf([&] { RepairCollection(At("diary")); }), HasSubstr("not an Akin collection"));
  EXPECT_EQ(ReadFile(At("diary")), "Not a collection.");
}

TEST_F(Damage, BackupsFollowChangesAndAreRotated) {
  using namespace std::chrono_literals;
  const auto start = std::chrono::ceil<std::chrono::days>(std::chrono::system_clock::now());
  BackUpIfChanged(file, start);
  EXPECT_EQ(AutomaticBackups(file).size(), 1);
  for (int change = 0; change < 40; ++change) {  // Four a day.
    collection = Collection(file);
    SaveMarks(std::to_string(change), "p/0.jpg", "p/1.jpg");
    Close();
    fs::last_write_time(file, fs::last_write_time(file) + change * 1s);
    BackUpIfChanged(file, start + change * 6h);
  }
  std::vector<std::size_t> searches;
  for (const fs::path& backup : AutomaticBackups(file)) {
    searches.push_back(nlohmann::json::parse(ReadFile(backup))["searches"].size());
  }
  EXPECT_THAT(searches, ElementsAre(41, 40, 39, 37, 33, 29, 25, 21, 17));
}

}  // namespace
}  // namespace akin::test
