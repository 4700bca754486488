#include <gmock/gmock.h>

#include "core/base/matrix.h"
#include "core/base/parallel.h"
#include "core/models/embedding.h"
#include "core/pipeline/update.h"
#include "core/store/catalogue.h"
#include "core/store/descriptions.h"
#include "tests/support/pictures.h"
#include "tests/support/test_model.h"

namespace akin {
namespace {

class FillTest : public testing::Test {
 protected:
  void SetUp() override { SetThreadCount(1); }
  void TearDown() override { SetThreadCount(0); }

  // The originals are gone afterwards, as when their drive is offline.
  void Index(int count) {
    test::WritePictures(folder_ / "pictures", count);
    UpdateIndex(collection_, {.folders = {folder_ / "pictures"}}, {}, [] {});
    std::filesystem::remove_all(folder_ / "pictures");
  }

  std::size_t Lacking(FamilyIndex family) const {
    return PicturesLacking(collection_, family).size();
  }

  test::ScratchDataFolder data_;
  test::ScratchFolder folder_;
  Collection collection_{folder_ / "c.akin", Collection::Open::kOrCreate};
};

TEST_F(FillTest, DoesNothingWithoutTheModel) {
  Index(2);
  for (const FamilyIndex family : LearnedFamilies()) {
    EXPECT_EQ(FillLearned(collection_, family, {}), 0U);
    EXPECT_EQ(Lacking(family), 2U);
  }
}

TEST_F(FillTest, StoresWhatAnOutsideQueryWouldGetForItsOwnFamilyOnly) {
  AKIN_NEEDS_MODEL();
  data_.LinkModel();
  Index(3);
  EXPECT_EQ(FillLearned(collection_, WordsFamily(), {}), 0U);
  EXPECT_EQ(FillLearned(collection_, LearnedFamily(), {}), 3U);
  for (const Picture& picture : LoadPictures(collection_)) {
    Description outside = Describe(LoadThumbnail(collection_, picture.id));
    AddLearned(outside, LearnedFamily());
    const std::vector<float> stored = LoadValues(collection_, picture.id, LearnedFamily());
    ASSERT_EQ(stored.size(), kSubjectSize + outside.regions.size() * kLearnedRegionSize);
    // The store keeps 8 significant bits.
    EXPECT_TRUE(AsRow(stored).isApprox(AsRow(outside.values[LearnedFamily()]), 1.0F / 256));
    EXPECT_NEAR(AsRow(LearnedWhole(LearnedFamily(), stored)).norm(), 1, 1e-3);
  }
  const std::int64_t revision = CollectionRevision(collection_);
  EXPECT_EQ(FillLearned(collection_, LearnedFamily(), {}), 0U);
  EXPECT_EQ(CollectionRevision(collection_), revision);
  EXPECT_EQ(Lacking(WordsFamily()), 3U);
}

TEST_F(FillTest, KeepsFinishedBatchesWhenCancelledAndThenResumes) {
  AKIN_NEEDS_MODEL();
  data_.LinkModel();
  Index(20);
  std::stop_source stop;
  const Job job{stop.get_token(), [&](const Progress& progress) {
                  EXPECT_EQ(progress.stage, Stage::kEmbedding);
                  if (progress.done == 17) stop.request_stop();
                }};
  EXPECT_THROW(FillLearned(collection_, LearnedFamily(), job), Cancelled);
  const std::size_t left = Lacking(LearnedFamily());
  EXPECT_THAT(left, testing::AllOf(testing::Gt(0U), testing::Lt(20U)));
  EXPECT_EQ(FillLearned(collection_, LearnedFamily(), {}), left);
  EXPECT_EQ(Lacking(LearnedFamily()), 0U);
}

}  // namespace
}  // namespace akin
