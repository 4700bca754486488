#include <QTableView>
#include <csignal>
#include <fstream>

#include "core/store/index_lock.h"
#include "tests/support/cli.h"
#include "tests/support/pictures.h"
#include "tests/ui/window_test.h"

namespace akin::test {
namespace {

// Stops the processes that this one has started, which are its decoders.
int FreezeDecoders() {
  int frozen = 0;
  for (const auto& entry : fs::directory_iterator("/proc")) {
    pid_t process = 0;
    pid_t parent = 0;
    std::string name;
    char state = 0;
    std::ifstream(entry.path() / "stat") >> process >> name >> state >> parent;
    if (parent == getpid() && name == "(akin-decoder)" && kill(process, SIGSTOP) == 0) ++frozen;
  }
  return frozen;
}

}  // namespace

TEST_F(WindowTest, WelcomesAndTakesADroppedFolderOrThePicturesFolder) {
  WriteSubjects(photos_);
  const fs::path pictures = fs::path(getenv("HOME")) / "Pictures";

  Open();
  Settle();
  ASSERT_SOON(Says("Find pictures by example"));
  EXPECT_FALSE(Only<ui::Actions>().add_pictures_folder->isVisible()) << "There is none yet.";
  DropFiles({photos_ / "discs"}, *window_);
  EXPECT_FALSE(Says("Find pictures by example"));
  EXPECT_EQ(Shown().size(), kPerSubject);
  EXPECT_TRUE(The("Folders").isVisible());

  WritePng(pictures / "mine.png", DrawSubject(Subject::kDiscs, 1));

  Choose({"Collection", "Remove Folder"});
  Click("Remove");
  ASSERT_SOON(Says("8 pictures left the collection"));
  EXPECT_TRUE(exists(photos_ / "discs/discs1.png"));

  Click("Use My Pictures Folder");
  Settle();
  EXPECT_THAT(Shown(), testing::ElementsAre("mine"));
}

TEST_F(WindowTest, IndexingTheSamplesShowsProgressPausesAndCancels) {
  if (!exists(SamplePictures())) GTEST_SKIP() << "Needs the sample pictures.";
  Open();
  Settle();
  // However fast the machine, the update stands at its start and at its first index.
  ui::Updater& updater = backend_->updater;
  const auto pause_at = [&](auto signal) {
    QObject::connect(
        &updater, signal, &updater, [&] { updater.SetPaused(true); }, Qt::SingleShotConnection);
  };
  pause_at(&ui::Updater::Started);
  pause_at(&ui::Updater::Searchable);
  Click("Try the Sample Pictures");
  ASSERT_SOON(Says("Paused"));
  const auto count = [&] { return CountPictures(Collection(file_)); };
  QTest::qWait(500);
  EXPECT_EQ(count(), 0);

  Click("Pause");
  ASSERT_SOON(Says("Paused") && backend_->ranker.Searchable() > 0 && Grid().List().rowCount() > 0);
  ClickTile(0, TilePart::kFindSimilar);
  ASSERT_SOON(Grid().accessibleName() == "Results" && Grid().List().rowCount() > 0);
  ASSERT_TRUE(updater.Work().Busy()) << "Results must come before indexing ends.";
  const std::size_t paused_at = count();
  Click("Cancel");
  ASSERT_SOON(Says("Stopped"));
  const std::size_t resumed_at = count();
  EXPECT_GE(resumed_at, paused_at);

  Click("Go On");
  EXPECT_FALSE(Says("Stopped"));
  Press("F5");
  ASSERT_SOON(count() > resumed_at + 20);
  EXPECT_FALSE(Says("Stopped")) << "An update that gives way to another has not stopped.";
}

TEST_F(WindowTest, ListsSkippedFilesWithTheirReasons) {
  WriteFile(photos_ / "empty.jpg", "");
  WriteFile(photos_ / "logo.svg", R"(<svg xmlns="http://www.w3.org/2000/svg"/>)");
  OpenOnSubjects();
  Click("1 skipped");
  const QAbstractItemModel& table = *The<QTableView>("Skipped Files").model();
  ASSERT_EQ(table.rowCount(), 2) << "The drawing is listed, though it raises no warning.";
  EXPECT_TRUE(table.index(0, 0).data().toString().startsWith("empty.jpg"));
  EXPECT_THAT(table.index(0, 1).data().toString().toStdString(), testing::HasSubstr("empty"));

  WritePng(photos_ / "empty.jpg", DrawSubject(Subject::kDiscs, 80));
  Click("Try Again Now");
  Settle();
  EXPECT_EQ(Shown().size(), kSubjectPictures + 1);
}

TEST_F(WindowTest, AnOfflineFolderStaysSearchableAndCanBeLocated) {
  OpenOnSubjects();
  Close();
  const fs::path moved = photos_.parent_path() / "moved";
  rename(photos_, moved);
  Open();
  ASSERT_SOON(Says("is offline"));
  Settle();
  FindSimilarTo("discs1");
  EXPECT_EQ(Shown().size(), kSubjectPictures - 1);
  Press("Y, Return");
  ASSERT_SOON(Says("·  offline") && !The<ui::PictureView>("Picture").Image().isNull());

  Click("Locate");
  AnswerFileDialog(moved);
  ASSERT_SOON(Says("is now at") && !Says("is offline"));
  Settle();
  EXPECT_EQ(LoadPicture(Collection(file_), *Request().relevant.at(0).picture)->path.parent_path(),
            moved / "discs");
}

TEST_F(WindowTest, TilesFollowADriveThatGoesAndComesBack) {
  OpenOnSubjects();
  const auto first_tile_says = [&](const char* text) {
    return TileText(0).find(text) != std::string::npos;
  };
  ASSERT_SOON(first_tile_says("discs1.png"));
  rename(photos_, scratch_ / "away");
  Press("F5");
  ASSERT_SOON(first_tile_says("offline"));
  rename(scratch_ / "away", photos_);
  Click("Check Again");
  EXPECT_TRUE(Grid().hasFocus());
  ASSERT_SOON(!first_tile_says("offline"));
}

TEST_F(WindowTest, ResultsLoseWhatLeavesAndWaitForRefineToTakeInWhatArrives) {
  OpenOnSubjects();
  FindSimilarTo("discs1");
  remove(photos_ / "discs/discs2.png");
  Press("F5");
  ASSERT_SOON(Shown().size() == kSubjectPictures - 2);
  Settle();

  const Names before = Shown();
  WritePng(photos_ / "new.png", DrawSubject(Subject::kDiscs, 90));
  Press("F5");
  Settle();
  EXPECT_EQ(Shown(), before);
  EXPECT_TRUE(Says("23 of 24 pictures searched") && Says("Refine to update")) << Words();
  Press("R");
  Settle();
  EXPECT_THAT(Shown(), testing::Contains("new"));
  EXPECT_TRUE(Says("\n24 pictures searched")) << Words();
}

TEST_F(WindowTest, ExcludesAFolderAndIncludesItAgain) {
  OpenOnSubjects();
  ClickItem("Folders", "squares");
  Choose({"Collection", "Exclude Folder"});
  Click("Exclude");
  ASSERT_SOON(Says("8 pictures left"));
  Settle();
  EXPECT_EQ(Shown().size(), 2 * kPerSubject);
  Choose({"Collection", "Include Again", QString::fromStdString(photos_ / "squares")});
  Settle();
  EXPECT_EQ(Shown().size(), kSubjectPictures);
}

TEST_F(WindowTest, ABackupRestoresFoldersAndSearchesInANewCollection) {
  OpenOnSubjects();
  FindSimilarTo("discs1");
  Press("Y, N, R, Ctrl+S");
  Type("Discs");
  Press("Return");
  Settle();
  const Names marked = NamesOf(Request().relevant);
  Choose({"Collection", "Back Up Folders and Searches"});
  AnswerFileDialog(scratch_ / "backup.json");
  ASSERT_SOON(Says("Backed up 1 folder and 1 search"));

  file_ = scratch_ / "new.akin";
  Open();
  Settle();
  Choose({"Collection", "Restore from a Backup"});
  AnswerFileDialog(scratch_ / "backup.json");
  Settle();
  ClickItem("Albums", "Discs");
  Settle();
  Press("Ctrl+2");
  EXPECT_EQ(NamesOf(Request().relevant), marked);
  EXPECT_EQ(Shown().size(), kSubjectPictures - 3);
}

TEST_F(WindowTest, SharesTheCollectionWithAnotherIndexer) {
  OpenOnSubjects();
  {
    const Collection store(file_);
    const IndexLock lock(store);
    Press("F5");
    ASSERT_SOON(Says("already being indexed"));
    FindSimilarTo("discs1");
    EXPECT_EQ(Shown().size(), kSubjectPictures - 1);
  }
  WritePng(photos_ / "new.png", DrawSubject(Subject::kDiscs, 90));
  CliJson(file_, {"index"});
  Settle();
  Click("Refine");
  Settle();
  EXPECT_THAT(Shown(), testing::Contains("new"));
  Press("F5");
  EXPECT_FALSE(Says("already being indexed")) << "That problem is past.";
}

TEST_F(WindowTest, AWarningOutlastsAnUpdateThatNobodyAskedFor) {
  OpenOnSubjects();
  ASSERT_SOON(backend_->watcher.IsWatching());
  WriteFile(scratch_ / "broken.jpg", "not a picture");
  DropFiles({scratch_ / "broken.jpg"}, Grid());
  WritePng(photos_ / "new.png", DrawSubject(Subject::kDiscs, 90));
  ASSERT_SOON(Grid().List().rowCount() == kSubjectPictures + 1);
  EXPECT_TRUE(Says("broken.jpg"));
}

TEST_F(WindowTest, ADecoderThatHangsHoldsUpNothing) {
  for (int n = 0; n < 6; ++n) {
    WritePng(photos_ / ("a" + std::to_string(n) + ".png"),
             DrawSubject(Subject::kDiscs, 20 + n, {600, 450}));
  }
  OpenOnSubjects();
  Press("Home, Return");
  auto& view = The<ui::PictureView>("Picture");
  ASSERT_SOON(view.Image().width() == 600);
  ASSERT_GT(FreezeDecoders(), 0);

  Press("Right, Y, Y, R");
  Settle();
  EXPECT_EQ(Shown().size(), kSubjectPictures + 4);
  Press("Ctrl+1");
  ClickTile(5);
  Press("Return");
  ASSERT_SOON(Says("a5.png") && view.Image().width() == 600);
  FreezeDecoders();
  Press("Left");
  Close();
}

TEST_F(WindowTest, RefusesAFileThatIsNoCollectionUntouched) {
  WriteFile(file_, "My diary, which is not a collection.");
  Open();
  ASSERT_SOON(Says("cannot be opened") && Says("test.akin"));
  Press("Ctrl+N, F5, Ctrl+V");
  Close();
  EXPECT_EQ(ReadFile(file_), "My diary, which is not a collection.");
}

}  // namespace akin::test
