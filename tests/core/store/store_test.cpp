#include <SQLiteCpp/Database.h>
#include <sqlite3.h>
#include <sys/stat.h>
#include <xxhash.h>

#include <thread>

#include "core/store/backup.h"
#include "core/store/folders.h"
#include "core/store/missing_pictures.h"
#include "core/store/schema.h"
#include "core/store/settings.h"
#include "tests/support/library.h"

namespace akin::test {
namespace {

using Store = Library;

void ExpectRefusedUntouched(const fs::path& file, const std::string& why) {
  const auto contents = [&] { return std::pair(ReadFile(file), ReadFile(file.string() + "-wal")); };
  const auto before = contents();
  const fs::perms permissions = fs::status(file).permissions();
  for (const auto open : {Collection::Open::kExisting, Collection::Open::kOrCreate}) {
    EXPECT_THAT(ErrorOf([&] { return Collection(file, open); }), HasSubstr(why));
  }
  EXPECT_TRUE(contents() == before) << file;
  EXPECT_EQ(fs::status(file).permissions(), permissions);
}

// As a program that was killed leaves it.
void ExecuteWithoutCheckpoint(const fs::path& file, const char* sql) {
  SQLite::Database database(file, SQLite::OPEN_READWRITE | SQLite::OPEN_CREATE);
  sqlite3_db_config(database.getHandle(), SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, nullptr);
  database.exec(sql);
}

TEST_F(Store, OtherFilesAreRefusedUntouched) {
  Put("photo.jpg", 1);
  WriteFile(At("short"), "x");
  ExecuteWithoutCheckpoint(At("other.db"), "PRAGMA journal_mode = WAL; CREATE TABLE pictures (id)");
  fs::create_directory(At("folder"));
  for (const char* name : {"photo.jpg", "short", "other.db", "folder"}) {
    ExpectRefusedUntouched(At(name), "not an Akin collection");
  }
  EXPECT_THAT(ErrorOf([&] { return Collection(At("none")); }), HasSubstr("no collection"));
  EXPECT_FALSE(fs::exists(At("none")));
}

TEST_F(Store, ANewerFormatIsRefusedUntouched) {
  const fs::path file = Collection(At("newer.akin"), Collection::Open::kOrCreate).File();
  ExecuteWithoutCheckpoint(file, "PRAGMA user_version = 99");
  ExpectRefusedUntouched(file, "newer version");
  SQLite::Database(file, SQLite::OPEN_READWRITE).exec("PRAGMA wal_checkpoint");
  ExpectRefusedUntouched(file, "newer version");
}

TEST_F(Store, ADamagedCollectionSaysSo) {
  const fs::path file = Collection(At("cut.akin"), Collection::Open::kOrCreate).File();
  fs::resize_file(file, 5000);
  EXPECT_THAT(ErrorOf([&] { return CountPictures(Collection(file)); }), HasSubstr("is damaged"));
}

TEST_F(Store, AllItsFilesArePrivate) {
  WritePictures(At("p"), 3);
  const mode_t mask = umask(0);
  Collection open(At("store/c.akin"), Collection::Open::kOrCreate);
  UpdateCollection(open, {.folders = {At("p")}}, {});
  umask(mask);
  EXPECT_TRUE(fs::exists(At("store/c.akin-wal")));
  for (const auto& entry : fs::directory_iterator(At("store"))) {
    EXPECT_EQ(entry.status().permissions(), fs::perms(0600)) << entry.path();
  }
}

TEST_F(Store, TransactionsRollBackNestAndIsolate) {
  Collection reader(collection.File());
  const ReadTransaction snapshot(reader);
  WriteTransaction outer(collection);
  SaveSetting(collection, "kept", "");
  {
    const WriteTransaction inner(collection);
    SaveSetting(collection, "dropped", "");
  }
  outer.Commit();
  EXPECT_THAT(LoadSettings(collection), ElementsAre(testing::Key("kept")));
  EXPECT_THAT(LoadSettings(reader), IsEmpty());
}

TEST_F(Store, ManyMayCreateAndWriteOneCollectionAtOnce) {
  {
    std::vector<std::jthread> writers(6);
    for (std::jthread& writer : writers) {
      writer = std::jthread([&] {
        Collection own(At("shared.akin"), Collection::Open::kOrCreate);
        WriteTransaction transaction(own);
        SaveSetting(own, "tally", LoadSetting(own, "tally").value_or("") + "I");
        transaction.Commit();
      });
    }
  }
  EXPECT_EQ(LoadSetting(Collection(At("shared.akin")), "tally"), "IIIIII");
}

// What follows is format 1 as users have it. It must never be adapted to the code.
constexpr auto kHistoryOfFormat1 = R"({"position":1,"thumbnails":["AP8="],"steps":[
  {"round":0,"method":"akin","weighting":"automatic","weights":{},"folder":null,"first_day":null,
   "last_day":null,"fold":false,"top":50,
   "query":{"at":0,"drop":0,"add":[{"thumbnail":0,"origin":"/o.jpg","area":[0,0,0.5,1]}]}},
  {"round":1,"weighting":"custom","weights":{"lbp":2},"first_day":1,
   "relevant":{"at":0,"drop":0,"add":[7]}}]})";

void ExpectUserDataOfFormat1(const Collection& collection) {
  EXPECT_EQ(ListFolders(collection).at(0).path, "/photos");
  EXPECT_THAT(ListExclusions(collection), ElementsAre("/photos/private"));
  EXPECT_EQ(LoadSetting(collection, "labels.source"), "folders");
  const SavedSearch search = LoadSearch(collection, CurrentSearch(collection).value()).value();
  EXPECT_EQ(search.name, "Boats");
  const SearchRequest& request = search.Request();
  EXPECT_THAT(request.query, ElementsAre(Example{{}, {0, 255}, "/o.jpg", Area{0, 0, 0.5, 1}}));
  EXPECT_EQ(request.weighting, (Weighting{Weighting::Mode::kCustom, {{"lbp", 2}}}));
  EXPECT_EQ(request.filter.first_day, std::chrono::local_days(std::chrono::days(1)));
  EXPECT_EQ(LoadIdentity(collection, request.relevant.at(0).picture.value())->path,
            "/photos/a.jpg");
}

TEST_F(Store, ACollectionOfFormat1Opens) {
  const std::string_view schema = kMigrations[0];
  ASSERT_EQ(XXH3_64bits(schema.data(), schema.size()), 9303068660083268758U)
      << "Add a migration instead.";
  SQLite::Database(At("1.akin"), SQLite::OPEN_READWRITE | SQLite::OPEN_CREATE)
      .exec(std::string(schema) + R"(
        PRAGMA application_id = 1097558382; PRAGMA user_version = 1;
        INSERT INTO folders VALUES (CAST('/photos' AS BLOB), 0);
        INSERT INTO exclusions VALUES (CAST('/photos/private' AS BLOB));
        INSERT INTO settings VALUES ('labels.source', CAST('folders' AS BLOB));
        INSERT INTO directories VALUES (1, CAST('/photos/' AS BLOB), 0);
        INSERT INTO pictures VALUES (7, 1, CAST('a.jpg' AS BLOB), 9, 0, 0, 0, 1, 2, 30, 20, 0, 0, 1, 0,
                                     x'', x'');
        INSERT INTO searches VALUES (1, 'Boats', 0, 1, 1, 0, ')" +
            kHistoryOfFormat1 + "'); INSERT INTO search_pictures VALUES (7, 1);");
  ExpectUserDataOfFormat1(Collection(At("1.akin")));
}

TEST_F(Store, ABackupOfFormat1Imports) {
  WriteFile(At("1.json"), std::string("\xEF\xBB\xBF") + R"({"akin_backup":1,"folders":["/photos"],
    "exclusions":["/photos/private"],"settings":{"labels.source":"folders"},
    "pictures":{"7":{"path":"/photos/a.jpg","size":9,"file_hash":"01","fingerprint":"02","taken":0}},
    "searches":[{"name":"Boats","changed":0,"current":true,"history":)" +
                              kHistoryOfFormat1 + "}]}");
  ImportBackup(collection, At("1.json"));
  ExpectUserDataOfFormat1(collection);
}

}  // namespace
}  // namespace akin::test
