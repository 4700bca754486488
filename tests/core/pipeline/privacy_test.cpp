#include "core/base/text.h"
#include "core/store/automatic_backups.h"
#include "core/store/backup.h"
#include "core/store/descriptions.h"
#include "core/store/folders.h"
#include "tests/support/graphics.h"
#include "tests/support/library.h"

namespace akin::test {
namespace {

class Privacy : public Library {
 protected:
  Privacy() {
    Put("p/2023/a.jpg", 1);
    WriteJpeg(At("p/2023/private/b.jpg"), PhotoLikePicture(2));
    Put("p/2023/private/deep/c.jpg", 3);
    Update({"p"});
    secret = LoadThumbnail(collection, Id("p/2023/private/b.jpg"));
  }

  // Those beside the collection with a stretch of the thumbnail, as bytes or in Base64.
  std::vector<std::string> FilesWithTheSecret() const {
    const std::string bytes(secret.begin(), secret.end());
    std::vector<std::string> names;
    for (const fs::path& file : fs::directory_iterator(scratch.Path())) {
      const std::string content = fs::is_regular_file(file) ? ReadFile(file) : "";
      bool found = false;
      for (const std::string& form : {bytes, ToBase64(bytes)}) {
        for (std::size_t at = 1000; at + 48 < form.size(); at += 200) {
          found = found || content.find(form.substr(at, 48)) != std::string::npos;
        }
      }
      if (found) names.push_back(file.filename());
    }
    return names;
  }

  Example OutsideSecret() const {
    return {.thumbnail = secret, .origin = At("p/2023/private/b.jpg")};
  }

  Bytes secret;
};

TEST_F(Privacy, ExcludingErasesThumbnailsFromEveryFileAtOnce) {
  const Collection window(collection.File());  // It keeps the log in being.
  SaveMarks("marked", "p/2023/a.jpg", "p/2023/private/b.jpg");
  SaveSearch(collection, {.name = "outside", .history = {{{.query = {OutsideSecret()}}}}});
  BackUpIfChanged(collection.File());
  ASSERT_THAT(FilesWithTheSecret(), testing::Contains(HasSubstr("backup")));
  ExcludeFolder(collection, At("p/2023/private"));
  ExportBackup(collection, At("later.json"));
  EXPECT_THAT(FilesWithTheSecret(), IsEmpty());
  EXPECT_EQ(AutomaticBackups(collection.File()).size(), 1);
}

TEST_F(Privacy, SearchesThatAreLeftOrDeletedTakeTheirPicturesAlong) {
  fs::remove_all(At("p/2023/private"));
  Update();
  const SearchRequest request{.query = {OutsideSecret()}, .relevant = {{Id("p/2023/a.jpg")}}};
  SetCurrentSearch(collection, SaveSearch(collection, {.history = {{request}}}));
  BackUpIfChanged(collection.File());
  SetCurrentSearch(collection, std::nullopt);
  EXPECT_THAT(FilesWithTheSecret(), IsEmpty());

  const SearchId named = SaveSearch(collection, {.name = "s", .history = {{request}}});
  BackUpIfChanged(collection.File());
  ASSERT_THAT(FilesWithTheSecret(), testing::Not(IsEmpty()));
  DeleteSearch(collection, named);
  EXPECT_THAT(FilesWithTheSecret(), IsEmpty());
}

TEST_F(Privacy, AnExclusionFollowsItsFolder) {
  ExcludeFolder(collection, At("p/2023/private"));
  const auto expect_excluded = [&](const fs::path& folder,
                                   const std::vector<fs::path>& added = {}) {
    Update(added);
    EXPECT_EQ(CountPictures(collection), 1) << folder << testing::PrintToString(Names());
    EXPECT_THAT(ListExclusions(collection), testing::Contains(At(folder)));
  };
  Move("p/2023", "p/Italy");
  expect_excluded("p/Italy/private");
  Move("p/Italy/private", "p/hidden");
  expect_excluded("p/hidden");
  EXPECT_EQ(ListExclusions(collection).size(), 1);
  expect_excluded("p/hidden", {"p/Italy", "p/hidden", "p/hidden/deep"});
  Move("p/hidden", "p/mine");
  expect_excluded("p/mine", {"p/mine/deep"});
  EXPECT_THAT(ErrorOf([&] { AddFolder(collection, At("p/mine")); }), HasSubstr("is excluded"));
  RemoveFolder(collection, At("p"));
  expect_excluded("p/mine", {"p"});
  fs::copy(At("p"), At("q"), fs::copy_options::recursive);  // As to another disk.
  fs::remove_all(At("p"));
  for (const char* former : {"p", "p/Italy"}) RemoveFolder(collection, At(former));
  expect_excluded("q/mine", {"q"});

  IncludeFolder(collection, At("q/mine"));
  EXPECT_EQ(Update().added, 2);
}

TEST_F(Privacy, AnExclusionFromABackupFindsItsFolderOnAnotherDisk) {
  ExcludeFolder(collection, At("p/2023/private"));
  ExportBackup(collection, At("backup.json"));
  fs::copy(At("p"), At("q"), fs::copy_options::recursive);
  fs::remove_all(At("p"));
  collection = Collection(At("new.akin"), Collection::Open::kOrCreate);
  ImportBackup(collection, At("backup.json"));
  Update({"q"});
  EXPECT_THAT(Names(), ElementsAre("q/2023/a.jpg"));
}

TEST_F(Privacy, ExcludingErasesWhatAKilledRepairOrBackupHasLeft) {
  for (const char* ending : {".repairing", ".repairing-wal", ".backup-draft"}) {
    WriteFile(collection.File().native() + ending, std::string(secret.begin(), secret.end()));
  }
  ExcludeFolder(collection, At("p/2023/private"));
  EXPECT_THAT(FilesWithTheSecret(), IsEmpty());
}

TEST_F(Privacy, AnUnrelatedFolderDoesNotInheritAnExclusion) {
  ExcludeFolder(collection, At("p/2023/private"));
  fs::remove_all(At("p/2023/private"));
  Put("p/2024/private/d.jpg", 4);
  EXPECT_EQ(Update().added, 1);
}

TEST_F(Privacy, DataFoldersAreClosedAndDeletionOverwrites) {
  const ScopedVariable home("XDG_DATA_HOME", At("data"));
  fs::create_directories(At("data/akin"));
  for (const fs::path& folder : {At("data/akin"), At("new/folder")}) {
    const Collection made(folder / "c.akin", Collection::Open::kOrCreate);
    EXPECT_EQ(fs::status(folder).permissions(), fs::perms::owner_all);
    EXPECT_EQ(Query(made, "PRAGMA secure_delete").FirstInteger(), 1);
  }
}

}  // namespace
}  // namespace akin::test
