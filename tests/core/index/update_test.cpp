#include "core/index/update.h"

#include <gtest/gtest.h>

#include <opencv2/imgproc.hpp>

#include "core/base/parallel.h"
#include "core/features/region_features.h"
#include "core/index/cache.h"
#include "core/search/search_index.h"
#include "core/search/searcher.h"
#include "core/store/descriptions.h"
#include "core/store/query.h"
#include "tests/support/indexed_folder.h"
#include "tests/support/pictures.h"
#include "tests/support/random_rows.h"

namespace akin {
namespace {

namespace fs = std::filesystem;
using test::IndexedFolder;

std::int64_t RegionsSegment(IndexedFolder& folder,
                            Publication publication = Publication::kPublished) {
  return LoadSegments(folder.Store(), publication).at(RegionsFamily()).id;
}

// Names and scores, with marks of both kinds.
std::vector<std::pair<fs::path, float>> SomeRanking(const IndexedFolder& folder) {
  const SearchRequest request{.query = {folder.At(0, 0)},
                              .relevant = {folder.At(0, 1), folder.At(0, 2)},
                              .irrelevant = {folder.At(1, 0)}};
  std::vector<std::pair<fs::path, float>> ranking;
  for (const Hit& hit : Searcher(folder.File()).Search(request).hits) {
    ranking.emplace_back(folder.PathOf(hit.picture).lexically_relative(folder.Folder()), hit.score);
  }
  return ranking;
}

TEST(Signatures, AreTheSameOnAnyNumberOfThreads) {
  SetThreadCount(1);
  const auto alone = SomeRanking(IndexedFolder(5, 16));
  SetThreadCount(5);
  EXPECT_EQ(SomeRanking(IndexedFolder(5, 16)), alone);
  SetThreadCount(0);
}

TEST(Signatures, StoredModelsEncodeAsTrainingDid) {
  IndexedFolder folder(3, 5);
  const SignatureTable table(folder.Store());
  const PictureId picture = *folder.At(1, 2).picture;
  Description description = LoadDescription(folder.Store(), picture, table.Families());
  const Signature anew = table.Encode(description, table.Families());
  const Signature stored = table.At(table.Find(picture).value());
  EXPECT_LE((anew.values - stored.values).cwiseAbs().maxCoeff(), 1.01 / kSignatureScale);
  EXPECT_EQ(anew.local, stored.local);
  EXPECT_EQ(anew.memberships, stored.memberships);
  for (const FamilyBlock& block : table.Layout()) {
    if (!table.EncoderOf(block.family).unit_length) continue;
    EXPECT_NEAR(block.Of(stored.values).norm(), 1, 0.02);
  }
}

TEST(Signatures, AreRetrainedOnlyWhenTheCollectionHasOutgrownThem) {
  IndexedFolder folder(3, 10);
  const std::int64_t first = RegionsSegment(folder);
  EXPECT_FALSE(UpdateSignatures(folder.Store(), {}));

  test::WriteJpeg(folder.PathOf(0, 10), test::View(0, 0) * 0.99);
  test::WriteJpeg(folder.PathOf(1, 10), test::View(1, 0) * 0.99);
  folder.Update();
  EXPECT_EQ(RegionsSegment(folder), first);
  EXPECT_EQ(Searcher(folder.File()).Size(), 32);

  const Searcher before(folder.File());
  fs::remove(folder.PathOf(0, 10));
  fs::remove(folder.PathOf(1, 10));
  folder.Write(3, 2, 10);
  folder.Update();
  EXPECT_NE(RegionsSegment(folder), first);
  EXPECT_EQ(SomeRanking(folder), SomeRanking(IndexedFolder(5, 10)));
  EXPECT_EQ(Query(folder.Store(), "SELECT count(*) FROM signatures").FirstInteger(),
            50 * LoadSegments(folder.Store(), Publication::kPublished).size());
  EXPECT_EQ(before.Search({.query = {folder.At(4, 0)}}).hits.size(), 32);
}

TEST(Signatures, ProvisionalOrUnreadableModelsAreReplaced) {
  IndexedFolder folder(3, 4);
  const auto ranking = SomeRanking(folder);
  Execute(folder.Store(), "UPDATE segments SET layout = -1");
  EXPECT_EQ(Searcher(folder.File()).Size(), 0);
  EXPECT_TRUE(UpdateSignatures(folder.Store(), {}, FamilySet().set()));
  const std::int64_t provisional = RegionsSegment(folder);
  EXPECT_TRUE(UpdateSignatures(folder.Store(), {}));
  EXPECT_NE(RegionsSegment(folder), provisional);
  EXPECT_EQ(SomeRanking(folder), ranking);
}

TEST(Signatures, CancelledRetrainingLeavesTheOldOnesAndResumes) {
  IndexedFolder folder(2, 4);
  const std::int64_t first = RegionsSegment(folder);
  folder.Write(2, 3, 4);
  fs::remove(folder.PathOf(1, 3));
  std::stop_source source;
  const auto stop_at_the_end = [&](const Progress& progress) {
    if (progress.stage == Stage::kRecommending) source.request_stop();
  };
  EXPECT_TRUE(folder.Update({source.get_token(), stop_at_the_end}).cancelled);
  EXPECT_EQ(RegionsSegment(folder), first);
  EXPECT_EQ(SomeRanking(folder).size(), 3);  // Eight, less the examples and the deleted one.

  const std::int64_t filled = RegionsSegment(folder, Publication::kFilling);
  folder.Update();
  EXPECT_EQ(RegionsSegment(folder), filled);
  EXPECT_EQ(SomeRanking(folder).size(), 15);
}

TEST(Signatures, CacheIsPrivateAndLosingItLosesNothing) {
  IndexedFolder folder(3, 4);
  const auto ranking = SomeRanking(folder);
  const fs::path cache = CachePaths(folder.Store())[0];
  EXPECT_EQ(fs::status(cache).permissions(), fs::perms::owner_read | fs::perms::owner_write);
  const std::string whole = test::ReadFile(cache);
  for (const std::string& damaged : {std::string(), whole.substr(0, 5000), "x" + whole}) {
    test::WriteFile(cache, damaged);
    EXPECT_EQ(SomeRanking(folder), ranking);
    EXPECT_EQ(test::ReadFile(cache), whole);
  }
  fs::remove(cache);
  fs::create_directory(cache);  // It cannot be written now.
  EXPECT_EQ(SomeRanking(folder), ranking);
}

TEST(Signatures, ACacheMadeFromTheLastOneEqualsAFreshOne) {
  IndexedFolder folder(3, 10);
  const std::int64_t first = RegionsSegment(folder);
  test::WriteJpeg(folder.PathOf(0, 0), test::View(0, 0) * 0.99);
  fs::remove(folder.PathOf(1, 1));
  folder.Update();
  ASSERT_EQ(RegionsSegment(folder), first);
  const std::string updated = test::ReadFile(CachePaths(folder.Store())[0]);
  RemoveSignatureCache(folder.Store());
  EXPECT_EQ(SignatureTable(folder.Store()).Size(), 29);
  EXPECT_TRUE(test::ReadFile(CachePaths(folder.Store())[0]) == updated);
}

TEST(Signatures, AFewChangesLeaveTheBaseCacheAloneAndGiveTheSameTable) {
  IndexedFolder folder(5, 24);
  const auto [base, recent] = CachePaths(folder.Store());
  const std::string before = test::ReadFile(base);
  const PictureId deleted = *folder.At(1, 1).picture;
  fs::remove(folder.PathOf(1, 1));
  test::WriteJpeg(folder.PathOf(0, 0), test::View(0, 0) * 0.99);
  folder.Update();
  test::WriteJpeg(folder.PathOf(2, 24), test::View(2, 24));
  folder.Update();
  ASSERT_TRUE(test::ReadFile(base) == before);
  EXPECT_LT(fs::file_size(recent), fs::file_size(base));
  const SignatureTable amended(folder.Store());
  const auto ranking = SomeRanking(folder);
  test::WriteFile(recent, test::ReadFile(recent).replace(5000, 7, "damaged"));
  EXPECT_EQ(SomeRanking(folder), ranking);

  RemoveSignatureCache(folder.Store());
  EXPECT_FALSE(fs::exists(recent));
  EXPECT_EQ(SomeRanking(folder), ranking);
  const SignatureTable fresh(folder.Store());
  ASSERT_EQ(amended.Size(), 120);
  EXPECT_EQ(amended.Find(deleted), std::nullopt);
  const RowVector direction = test::NormalRows(1, fresh.At(0).values.size(), 1);
  const std::vector<float> scanned = amended.Scan(direction, 120);
  const Vector expected = AsRow(fresh.Scan(direction, 120));
  for (TableRow row = 0; row < 120; ++row) {
    EXPECT_EQ(amended.Find(fresh.Id(row)), row);
    EXPECT_EQ(amended.At(row).values, fresh.At(row).values);
    EXPECT_EQ(amended.At(row).local, fresh.At(row).local);
    EXPECT_EQ(amended.At(row).memberships, fresh.At(row).memberships);
    EXPECT_EQ(amended.Codewords(RegionsFamily())(row), fresh.Codewords(RegionsFamily())(row));
    EXPECT_NEAR(scanned[row], expected[row], Deviation(expected) / 2);
  }
  EXPECT_EQ(AsRow(amended.Scan(direction, 50)), AsRow(scanned).head(50));
}

TEST(MappedFile, CopiesPartsOfSmallAndOfVeryLargeFiles) {
  const test::ScratchFolder folder;
  for (const std::int64_t offset : {100L, 3L << 30}) {  // The file is sparse.
    OutputFile file = OutputFile::CreatePrivate(folder / std::to_string(offset));
    file.WriteAt(offset, "a part", 6);
    const MappedFile mapped = file.Map();
    std::string copy(4, ' ');
    mapped.Copy(&mapped.Content()[offset + 2], 4, copy.data());
    EXPECT_EQ(copy, "part");
  }
}

TEST(Signatures, OfATinyCollectionAreRetrainedForOneUnlikePicture) {
  IndexedFolder folder(6, 10);
  const std::int64_t first = RegionsSegment(folder);
  folder.Write(6, 1, 1);
  folder.Update();
  EXPECT_NE(RegionsSegment(folder), first);
}

TEST(Signatures, AreRetrainedWhenAFewPicturesOfAnotherKindArrive) {
  IndexedFolder folder(0, 0);
  const auto write_screenshots = [&](int first, int end) {
    for (int i = first; i < end; ++i) {
      cv::RNG random(i + 1);
      cv::Mat3b page(80, 128, cv::Vec3b::all(245));
      for (int y = 4; y < 76; y += 6) page({4, y, random.uniform(8, 120), 3}) = cv::Vec3b::all(90);
      test::WriteJpeg(folder.PathOf(99, i), page);
    }
    folder.Update();
  };
  write_screenshots(0, 200);
  const std::int64_t first = RegionsSegment(folder);
  write_screenshots(200, 204);
  EXPECT_EQ(RegionsSegment(folder), first);
  folder.Write(0, 2, 2);
  folder.Update();
  EXPECT_NE(RegionsSegment(folder), first);
}

}  // namespace
}  // namespace akin
