#include <sys/stat.h>

#include "core/store/folders.h"
#include "core/store/index_lock.h"
#include "tests/support/library.h"

namespace akin::test {
namespace {

using Walking = Library;

TEST_F(Walking, NestedAndOverlappingFoldersGiveEachPictureOnce) {
  Put("p/a.jpg", 1);
  Put("p/inner/b.jpg", 2);
  Put("p/inner more/c.jpg", 3);
  fs::create_symlink(At("p"), At("alias"));
  Update({"p/inner"});
  Update({"p", "p/", "p/inner/..", "alias/inner more"});
  EXPECT_THAT(Names(), ElementsAre("p/a.jpg", "p/inner more/c.jpg", "p/inner/b.jpg"));
  EXPECT_EQ(Update().unchanged, 3);

  EXPECT_EQ(RemoveFolder(collection, At("p/inner")), 0);
  EXPECT_EQ(RemoveFolder(collection, At("p")), 2);
  EXPECT_THAT(Names(), ElementsAre("p/inner more/c.jpg"));
  EXPECT_TRUE(fs::exists(At("p/a.jpg")));
}

TEST_F(Walking, PassesOverHiddenTrashAndLeftovers) {
  for (const char* name :
       {".hidden/a.jpg", "@eaDir/a.jpg/SYNOPHOTO_THUMB_XL.jpg", "._a.jpg",
        ".Trash-1000/files/a.jpg", "$Recycle.Bin/a.jpg", "#recycle/a.jpg", "a.jpg_original",
        "a.jpg~", "a.jpg.bak", "a.jpg", "scans_original/b.jpg"}) {
    Put(fs::path("p") / name, 1);
  }
  Update({"p"});
  EXPECT_THAT(Names(), ElementsAre("p/a.jpg", "p/scans_original/b.jpg"));
  EXPECT_THAT(Skipped(), IsEmpty());
  EXPECT_EQ(Update({"p/.hidden"}).added, 1);  // Unless it is asked for.
  EXPECT_EQ(Update().unchanged, 3);
}

TEST_F(Walking, ContentDecidesWhatIsAPicture) {
  for (const char* name : {"A.JPG", "b.png", "c", "d.txt"}) Put(fs::path("p") / name, 1);
  WriteFile(At("p/notes.txt"), "Not a picture.");
  WriteFile(At("p/drawing.svg"),
            R"(<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>)");
  EXPECT_THAT(Update({"p"}).skipped,
              ElementsAre(testing::Field(&SkippedFile::path, At("p/drawing.svg"))));
  EXPECT_THAT(Names(), ElementsAre("p/A.JPG", "p/b.png", "p/c", "p/d.txt"));
  Update();
  EXPECT_EQ(FilesOpened(), 0);
}

TEST_F(Walking, LoopsBrokenLinksAndPipesDoNoHarm) {
  Put("p/sub/a.jpg", 1);
  Put("beside/b.jpg", 2);
  fs::create_symlink("..", At("p/sub/up"));
  fs::create_symlink("..", At("p/out"));
  fs::create_symlink("self.jpg", At("p/self.jpg"));
  fs::create_symlink("missing.jpg", At("p/broken.jpg"));
  ASSERT_EQ(mkfifo(At("p/pipe.jpg").c_str(), 0600), 0);
  fs::create_symlink("pipe.jpg", At("p/to-pipe.jpg"));
  EXPECT_THAT(Update({"p"}).offline, IsEmpty());
  EXPECT_THAT(Names(), ElementsAre("p/sub/a.jpg"));
}

TEST_F(Walking, FollowsLinksButTakesNoPictureTwice) {
  Put("p/z.jpg", 1);
  Put("far/one.jpg", 2);
  Put("album/two.jpg", 3);
  fs::create_directories(At("q"));
  fs::create_symlink("z.jpg", At("p/a.jpg"));
  fs::create_symlink(At("far/one.jpg"), At("p/b.jpg"));
  fs::create_symlink(At("far/one.jpg"), At("q/c.jpg"));
  fs::create_symlink(At("album/two.jpg"), At("p/d.jpg"));
  fs::create_symlink(At("album"), At("p/linked"));
  Update({"p"});
  Update({"q"});
  EXPECT_THAT(Names(), ElementsAre("p/b.jpg", "p/linked/two.jpg", "p/z.jpg"));
  EXPECT_EQ(Id("p/a.jpg"), Id("p/z.jpg"));
  EXPECT_EQ(Id("far/one.jpg"), Id("p/b.jpg"));
  EXPECT_EQ(Id("album/two.jpg"), Id("p/linked/two.jpg"));

  EXPECT_EQ(Update({"album"}).moved, 1);
  EXPECT_THAT(Names(), ElementsAre("album/two.jpg", "p/b.jpg", "p/z.jpg"));
  fs::remove(At("p/b.jpg"));
  Update();
  EXPECT_THAT(Names(), ElementsAre("album/two.jpg", "p/z.jpg", "q/c.jpg"));
}

TEST_F(Walking, AFolderReplacedByALinkKeepsItsPictures) {
  Put("p/a.jpg", 1);
  Update({"p"});
  Move("p", "elsewhere");
  fs::create_symlink(At("elsewhere"), At("p"));
  EXPECT_EQ(Update({"p"}).unchanged, 1);
  Update({"elsewhere"});
  EXPECT_THAT(Names(), ElementsAre("elsewhere/a.jpg"));
}

TEST_F(Walking, ExcludedFoldersLeaveAndReturnWithTheirMarks) {
  Put("p/a.jpg", 1);
  Put("p/private/deep/b.jpg", 2);
  Put("p/private2/c.jpg", 3);
  fs::create_symlink("private/deep/b.jpg", At("p/link.jpg"));
  Update({"p"});
  const SearchId search = SaveMarks("s", "p/a.jpg", "p/private/deep/b.jpg");
  EXPECT_EQ(ExcludeFolder(collection, At("p/private")), 1);
  Update();
  EXPECT_THAT(Names(), ElementsAre("p/a.jpg", "p/private2/c.jpg"));
  IncludeFolder(collection, At("p/private"));
  Update();
  EXPECT_EQ(MarkedIn(search), "p/private/deep/b.jpg");
}

TEST_F(Walking, MistakesAboutFoldersAreNamedAndChangeNothing) {
  Put("p/sub/a.jpg", 1);
  EXPECT_THAT(ErrorOf([&] { Update({"p", "typo"}); }), HasSubstr("typo: No such file"));
  EXPECT_THAT(ListFolders(collection), IsEmpty());
  EXPECT_THAT(ErrorOf([&] { Update({"p/sub/a.jpg"}); }), HasSubstr("is not a folder"));
  Update({"p"});
  EXPECT_THAT(ErrorOf([&] { RemoveFolder(collection, At("p/sub")); }), HasSubstr("Exclude it"));
  EXPECT_THAT(ErrorOf([&] { ExcludeFolder(collection, At("p")); }), HasSubstr("Remove it"));
  EXPECT_THAT(ErrorOf([&] { ExcludeFolder(collection, At("p/typo")); }), HasSubstr("No such"));
  EXPECT_THAT(ErrorOf([&] { IncludeFolder(collection, At("p/sub")); }), HasSubstr("not excluded"));
  const IndexLock lock(collection);
  EXPECT_THROW(RemoveFolder(collection, At("p")), CollectionBusy);
  EXPECT_THAT(Names(), ElementsAre("p/sub/a.jpg"));
}

}  // namespace
}  // namespace akin::test
