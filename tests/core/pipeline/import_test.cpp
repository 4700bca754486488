#include <thread>

#include "core/base/parallel.h"
#include "core/pipeline/backfill.h"
#include "core/store/descriptions.h"
#include "tests/support/library.h"

namespace akin::test {
namespace {

using namespace std::chrono_literals;
using Import = Library;

TEST_F(Import, BadFilesAreListedAndTriedAgainOnlyOnceChanged) {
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

TEST_F(Import, APictureThatBecomesDamagedLeavesUntilItIsMended) {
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

TEST_F(Import, ADecoderThatCrashesOrHangsCostsOneFile) {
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

TEST_F(Import, ADriveThatStopsAnsweringIsNotAskedForEveryFile) {
  for (const fs::path& file : WritePictures(At("p"), 12)) SetFileFault(file, "block");
  options.decoder.patience = 600ms;
  SetThreadCount(1);
  EXPECT_EQ(Update({"p"}).skipped.size(), 12);
  SetThreadCount(0);
  EXPECT_LE(FilesOpened(), 3);
}

TEST_F(Import, AReadErrorKeepsThePictureAndIsRetried) {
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
  EXPECT_EQ(Get("p/0.jpg").fingerprint, Get("p/new.jpg").fingerprint);
  EXPECT_THAT(Skipped(), IsEmpty());
}

TEST_F(Import, AMissingDecoderFailsTheJobAndBlamesNoFile) {
  WritePictures(At("p"), 2);
  options.decoder.program = At("none");
  EXPECT_THAT(ErrorOf([&] { Update({"p"}); }), HasSubstr("Cannot start the decoder"));
  EXPECT_THAT(Skipped(), IsEmpty());
}

TEST_F(Import, PausingHoldsAndCancellingKeepsWhatWasDone) {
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

TEST_F(Import, StoredFeaturesEqualFreshOnesButForRounding) {
  Put("p/a.jpg", 1);
  Update({"p"});
  Description fresh(Decoder().Thumbnail(At("p/a.jpg")));
  EXPECT_EQ(LoadThumbnail(collection, Id("p/a.jpg")), fresh.Thumbnail());
  const auto is_close = [](const Matrix& got, const Matrix& wanted) {
    return got.rows() == wanted.rows() && got.cols() == wanted.cols() &&
           ((got - wanted).array().abs() <= wanted.array().abs() / 200 + 1e-6F).all();
  };
  ASSERT_GT(ImportedFamilies().count(), 10);
  for (const FamilyIndex family : MembersOf(ImportedFamilies())) {
    SCOPED_TRACE(Extractors()[family].key);
    const FeatureSet stored = LoadFeatures(collection, Id("p/a.jpg"), family).value();
    const FeatureSet& wanted = *fresh.Features(family);
    EXPECT_TRUE(is_close(stored.global, wanted.global));
    EXPECT_TRUE(is_close(stored.local, wanted.local));
    EXPECT_TRUE(is_close(WeightsOf(stored.places), WeightsOf(wanted.places)));
    EXPECT_EQ(Bytes(stored.region_map.datastart, stored.region_map.dataend),
              Bytes(wanted.region_map.datastart, wanted.region_map.dataend));
  }
}

}  // namespace
}  // namespace akin::test
