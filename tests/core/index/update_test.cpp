#include "core/index/update.h"

#include <gtest/gtest.h>

#include "core/base/parallel.h"
#include "core/index/cache_file.h"
#include "core/models/embedding.h"
#include "core/models/learned_values.h"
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

std::int64_t GenerationId(IndexedFolder& folder) {
  return FindGeneration(folder.Store(), Completeness::kComplete).value().id;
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

bool UsesLearned(const SearchResult& result) {
  return std::ranges::count(result.weights, LearnedFamily(), &FamilyShare::family) == 1;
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
  const SearchIndex index(folder.File());
  const PictureId picture = *folder.At(1, 2).picture;
  const Description description = LoadDescription(folder.Store(), picture);
  const Bytes bytes = index.Models().Encode({&description, 1}).front();
  const SignatureView anew(bytes, index.Models().Shape());
  const TableRow row = index.Table().Find(picture).value();
  const Matrix stored = index.Table().Values({&row, 1});
  EXPECT_LE((anew.Values().cast<float>() - kSignatureScale * stored).cwiseAbs().maxCoeff(), 1.01);
  EXPECT_EQ(anew.Regions(), index.Table().Regions(row));
  EXPECT_EQ(anew.Memberships(), index.Table().Memberships().row(row));
  for (const FamilyBlock& block : index.Models().Layout())
    EXPECT_NEAR(block.Of(stored).norm(), 1, 0.02);
}

TEST(Signatures, AreRetrainedOnlyWhenTheCollectionHasOutgrownThem) {
  IndexedFolder folder(3, 10);
  const std::int64_t first = GenerationId(folder);
  EXPECT_FALSE(UpdateSignatures(folder.Store(), {}));

  folder.Write(3, 1, 2);
  folder.Update();
  EXPECT_EQ(GenerationId(folder), first);
  EXPECT_EQ(Searcher(folder.File()).Size(), 32);

  const Searcher before(folder.File());
  folder.Write(3, 2, 10);
  folder.Update();
  EXPECT_NE(GenerationId(folder), first);
  EXPECT_EQ(SomeRanking(folder), SomeRanking(IndexedFolder(5, 10)));
  EXPECT_EQ(Query(folder.Store(), "SELECT count(*) FROM signatures").FirstInteger(), 50);
  EXPECT_EQ(before.Search({.query = {folder.At(4, 0)}}).hits.size(), 32);
}

TEST(Signatures, ProvisionalOrOutdatedModelsAreReplaced) {
  IndexedFolder folder(3, 4);
  const auto ranking = SomeRanking(folder);
  Execute(folder.Store(), "UPDATE generations SET recipe = 'of another version'");
  EXPECT_EQ(Searcher(folder.File()).Size(), 0);
  EXPECT_TRUE(UpdateSignatures(folder.Store(), {}, Training::kProvisional));
  const std::int64_t provisional = GenerationId(folder);
  EXPECT_TRUE(UpdateSignatures(folder.Store(), {}));
  EXPECT_NE(GenerationId(folder), provisional);
  EXPECT_EQ(SomeRanking(folder), ranking);
}

TEST(Signatures, CancelledRetrainingLeavesTheOldOnesAndResumes) {
  IndexedFolder folder(2, 4);
  const std::int64_t first = GenerationId(folder);
  folder.Write(2, 3, 4);
  fs::remove(folder.PathOf(1, 3));
  std::stop_source source;
  const auto stop_at_the_end = [&](const Progress& progress) {
    if (progress.stage == Stage::kRecommending) source.request_stop();
  };
  EXPECT_TRUE(folder.Update({source.get_token(), stop_at_the_end}).cancelled);
  EXPECT_EQ(GenerationId(folder), first);
  EXPECT_EQ(SomeRanking(folder).size(), 3);  // Eight, less the examples and the deleted one.

  const std::int64_t filled = FindGeneration(folder.Store(), Completeness::kFilling).value().id;
  folder.Update();
  EXPECT_EQ(GenerationId(folder), filled);
  EXPECT_EQ(SomeRanking(folder).size(), 15);
}

TEST(Signatures, CacheIsPrivateAndLosingItLosesNothing) {
  IndexedFolder folder(3, 4);
  const auto ranking = SomeRanking(folder);
  const fs::path cache = CachePath(folder.Store());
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

TEST(Signatures, LearnedValuesCountOnlyWhileEveryPictureHasThem) {
  IndexedFolder folder(3, 10);
  const auto embed = [&](std::span<const PictureId> pictures) {
    for (const PictureId picture : pictures) {
      const std::size_t regions = LoadDescription(folder.Store(), picture).regions.size();
      Matrix values =
          test::NormalRows(1, LearnedSize(LearnedFamily()) + regions * kLearnedRegionSize, picture);
      SaveValues(folder.Store(), picture, LearnedFamily(), Values(values));
    }
    folder.Update();
  };
  const auto uses_learned = [&](const Example& query) {
    return UsesLearned(Searcher(folder.File()).Search({.query = {query}}));
  };
  const std::vector<PictureId> all = PicturesLacking(folder.Store(), LearnedFamily());
  embed(std::span(all).first(29));
  EXPECT_FALSE(uses_learned(folder.At(0, 0)));
  embed(std::span(all).last(1));
  EXPECT_TRUE(uses_learned(folder.At(0, 0)));
  // No model is installed that could embed a picture from outside.
  EXPECT_FALSE(uses_learned({.thumbnail = LoadThumbnail(folder.Store(), all[0])}));

  const std::int64_t trained = GenerationId(folder);
  folder.Write(3, 1, 1);
  folder.Update();
  EXPECT_FALSE(uses_learned(folder.At(0, 0)));
  embed(PicturesLacking(folder.Store(), LearnedFamily()));
  EXPECT_TRUE(uses_learned(folder.At(3, 0)));
  EXPECT_EQ(GenerationId(folder), trained);
}

}  // namespace
}  // namespace akin
