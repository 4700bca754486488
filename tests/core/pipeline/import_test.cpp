#include <thread>

#include "core/base/parallel.h"
#include "core/models/embedding.h"
#include "core/store/descriptions.h"
#include "tests/support/library.h"

namespace akin::test {
namespace {

using namespace std::chrono_literals;
using Intake = Library;

TEST_F(Intake, BadFilesAreListedAndTriedAgainOnlyOnceChanged) {
  Put("p/good.jpg", 1);
  WriteFile(At("p/empty.jpg"), "");
  WriteFile(At("p/page.png"), "<html>Not found</html>");
  WriteFile(At("p/stump.jpg"), ReadFile(At("p/good.jpg")).substr(0, 60));
  WriteFile(At("p/stump.nef"), std::string("MM\0*\0\0\0\x08\0\x20", 10));
  const IndexSummary summary = Update({"p"});
  ASSERT_THAT(NamesOf(summary.skipped),
              ElementsAre("p/empty.jpg", "p/page.png", "p/stump.jpg", "p/stump.nef"));
  EXPECT_THAT(summary.skipped[0].reason, HasSubstr("empty"));
  EXPECT_THAT(summary.skipped[1].reason, HasSubstr("not a picture"));
  EXPECT_THAT(summary.skipped[2].reason, HasSubstr("damaged"));
  Update();
  EXPECT_EQ(FilesOpened(), 0);
  options.retry_skipped = true;
  EXPECT_EQ(Update().skipped.size(), 4);

  options.retry_skipped = false;
  Put("p/empty.jpg", 2);
  fs::remove(At("p/page.png"));
  EXPECT_EQ(Update().added, 1);
  EXPECT_THAT(Skipped(), ElementsAre("p/stump.jpg", "p/stump.nef"));
}

TEST_F(Intake, APictureThatBecomesDamagedLeavesUntilItIsMended) {
  WritePictures(At("p"), 2);
  Update({"p"});
  const SearchId search = SaveMarks("s", "p/0.jpg", "p/1.jpg");
  WriteFile(At("p/1.jpg"), "");
  Update();
  EXPECT_THAT(Names(), ElementsAre("p/0.jpg"));
  EXPECT_THAT(Skipped(), ElementsAre("p/1.jpg"));
  Put("p/1.jpg", 1);
  Update();
  EXPECT_EQ(MarkedIn(search), "p/1.jpg");
  EXPECT_THAT(Skipped(), IsEmpty());
}

TEST_F(Intake, ADecoderThatCrashesOrHangsCostsOneFile) {
  WritePictures(At("p"), 8);
  SetFileFault("p/1.jpg", "crash");
  SetFileFault("p/3.jpg", "spin");
  SetFileFault("p/4.jpg", "block");
  options.decoder.patience = 1500ms;
  const IndexSummary summary = Update({"p"});
  EXPECT_EQ(summary.added, 5);
  ASSERT_THAT(NamesOf(summary.skipped), ElementsAre("p/1.jpg", "p/3.jpg", "p/4.jpg"));
  EXPECT_THAT(summary.skipped[0].reason, HasSubstr("crashed"));
  EXPECT_THAT(summary.skipped[1].reason, HasSubstr("Decoding it took too long"));

  SetFileFault("p/4.jpg", "");  // Waiting is the drive's fault, so only this one is tried again.
  EXPECT_EQ(Update().added, 1);
  EXPECT_EQ(FilesOpened(), 1);
}

TEST_F(Intake, ADriveThatStopsAnsweringIsNotAskedForEveryFile) {
  for (const fs::path& file : WritePictures(At("p"), 12)) SetFileFault(file, "block");
  options.decoder.patience = 600ms;
  SetThreadCount(1);
  EXPECT_EQ(Update({"p"}).skipped.size(), 12);
  SetThreadCount(0);
  EXPECT_LE(FilesOpened(), 3);
}

TEST_F(Intake, AReadErrorKeepsThePictureAndIsRetried) {
  WritePictures(At("p"), 1);
  Update({"p"});
  const Picture before = Get("p/0.jpg");
  for (const fs::path& file : {At("p/0.jpg"), At("p/new.jpg")}) {
    Put(file, 5);
    SetFileFault(file, "unreadable");
  }
  Update();
  EXPECT_THAT(Skipped(), ElementsAre("p/0.jpg", "p/new.jpg"));
  EXPECT_EQ(Get("p/0.jpg").fingerprint, before.fingerprint);
  for (const char* name : {"p/0.jpg", "p/new.jpg"}) SetFileFault(name, "");
  const IndexSummary summary = Update();
  EXPECT_EQ(std::tie(summary.added, summary.changed), std::tuple(1, 1));
  EXPECT_EQ(Id("p/0.jpg"), before.id);
  EXPECT_THAT(Skipped(), IsEmpty());
}

TEST_F(Intake, AMissingDecoderFailsTheJobAndBlamesNoFile) {
  WritePictures(At("p"), 2);
  options.decoder.program = At("none");
  EXPECT_THAT(ErrorOf([&] { Update({"p"}); }), HasSubstr("Cannot start the decoder"));
  EXPECT_THAT(Skipped(), IsEmpty());
}

TEST_F(Intake, PausingHoldsAndCancellingKeepsWhatWasDone) {
  WritePictures(At("p"), 20);
  SetThreadCount(2);
  std::atomic<bool> paused = false;
  options.paused = &paused;
  std::stop_source stop;
  const std::jthread user([&] {
    paused.wait(false);
    std::this_thread::sleep_for(300ms);
    stop.request_stop();
  });
  const auto pause_after_five = [&](const Progress& progress) {
    if (progress.stage != Stage::kReading || progress.done < 5) return;
    paused = true;
    paused.notify_all();
  };
  EXPECT_TRUE(Update({"p"}, {stop.get_token(), pause_after_five}).cancelled);
  SetThreadCount(0);
  const std::size_t kept = CountPictures(collection);
  EXPECT_THAT(kept, testing::AllOf(testing::Ge(5), testing::Le(7)));
  paused = false;
  Update();
  EXPECT_EQ(FilesDecoded(), 20 - kept);
  EXPECT_EQ(CountPictures(collection), 20);
}

TEST_F(Intake, FeaturesOfAnotherVersionAreComputedAgainWithoutTheOriginals) {
  WritePictures(At("p"), 2);
  Update({"p"});
  const SearchId search = SaveMarks("s", "p/0.jpg", "p/1.jpg");
  const Description before = LoadDescription(collection, Id("p/1.jpg"));
  const std::int64_t revision = CollectionRevision(collection);
  Execute(collection, "UPDATE pictures SET recipe = 1");
  Execute(collection, "UPDATE descriptions SET features = 'of another layout'");
  EXPECT_EQ(LoadDescription(collection, Id("p/1.jpg")).regions.size(), before.regions.size());
  Move("p", "unplugged");
  Update();
  EXPECT_THAT(StalePictures(collection), IsEmpty());
  EXPECT_EQ(LoadDescription(collection, Id("p/1.jpg")).values, before.values);
  EXPECT_GT(CollectionRevision(collection), revision);
  EXPECT_EQ(MarkedIn(search), "p/1.jpg");
}

TEST_F(Intake, StoredDescriptionsEqualFreshOnesButForRounding) {
  Put("p/a.jpg", 1);
  Update({"p"});
  const PictureId id = Id("p/a.jpg");
  const Description fresh = Describe(Decoder().Thumbnail(At("p/a.jpg")));
  const Description stored = LoadDescription(collection, id);
  EXPECT_EQ(stored.thumbnail, fresh.thumbnail);
  EXPECT_EQ(stored.region_map.size(), fresh.region_map.size());
  EXPECT_TRUE(
      std::equal(stored.region_map.begin(), stored.region_map.end(), fresh.region_map.begin()));
  const auto expect_close = [](const auto& got, const auto& wanted) {
    ASSERT_EQ(got.size(), wanted.size());
    for (std::size_t i = 0; i < got.size(); ++i) {
      EXPECT_NEAR(got[i], wanted[i], std::abs(wanted[i]) / 200 + 1e-6);
    }
  };
  ASSERT_EQ(stored.regions.size(), fresh.regions.size());
  for (std::size_t i = 0; i < fresh.regions.size(); ++i) {
    EXPECT_NEAR(stored.regions[i].saliency, fresh.regions[i].saliency, 5e-3);
    expect_close(stored.regions[i].features, fresh.regions[i].features);
  }
  for (FamilyIndex family = 0; family < Families().size(); ++family) {
    expect_close(LoadValues(collection, id, family), fresh.values[family]);
  }

  EXPECT_THAT(PicturesLacking(collection, LearnedFamily()), ElementsAre(id));
  SaveValues(collection, id, LearnedFamily(), std::vector{0.25F, -1.F});
  EXPECT_THAT(PicturesLacking(collection, LearnedFamily()), IsEmpty());
  EXPECT_THAT(LoadDescription(collection, id).values[LearnedFamily()], ElementsAre(0.25F, -1.F));
  Execute(collection, "UPDATE learned_values SET version = version + 1");
  EXPECT_THAT(PicturesLacking(collection, LearnedFamily()), ElementsAre(id));
}

}  // namespace
}  // namespace akin::test
