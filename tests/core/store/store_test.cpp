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

}  // namespace
}  // namespace akin::test
