#include "core/pipeline/backfill.h"

#include <fmt/core.h>

#include <mutex>

#include "core/base/parallel.h"
#include "core/index/segments.h"
#include "core/search/searcher.h"
#include "tests/support/indexed_folder.h"
#include "tests/support/library.h"
#include "tests/support/probe_extractor.h"

namespace akin::test {
namespace {

class Backfills : public Library {
 protected:
  IndexSummary UpdateAll(const Job& job = {}) {
    WriteFile(At("log"), "");
    options.folders = {At("p")};
    return UpdateCollection(collection, options, job);
  }

  void PutSubjects(int first, int count, int views) const {
    for (int subject = first; subject < first + count; ++subject) {
      for (int view = 0; view < views; ++view) {
        WriteJpeg(At(fmt::format("p/{}/{}.jpg", subject, view)), View(subject, view));
      }
    }
  }

  std::size_t Lacking(const ProbeExtractor& probe) {
    return FindMissingFeatures(collection, FamilySet().set(probe.Family())).size();
  }

  SearchResult SearchBy(const ProbeExtractor& probe, const fs::path& name) const {
    SearchRequest request{.query = {{Id(name)}}, .weighting = {Weighting::Mode::kCustom}};
    for (const Extractor& other : Extractors())
      request.weighting.custom[std::string(other.key)] = 0;
    request.weighting.custom[std::string(probe.extractor.key)] = 1;
    return Searcher(collection.File()).Search(request);
  }
};

TEST_F(Backfills, ANewExtractorReachesUnchangedFilesWhileTheyAreOfflineAndIsSearched) {
  PutSubjects(0, 3, 4);
  UpdateAll();
  const std::int64_t before = LoadSegments(collection, Publication::kPublished).begin()->second.id;
  Move("p", "unplugged");
  const ProbeExtractor probe("probe");
  UpdateAll();
  EXPECT_EQ(probe.TakeRuns(), 12);
  EXPECT_EQ(LoadSegments(collection, Publication::kPublished).begin()->second.id, before);

  const FeatureSet stored = LoadFeatures(collection, Id("p/1/0.jpg"), probe.Family()).value();
  ASSERT_EQ(stored.local.rows(), 16);
  EXPECT_EQ(stored.places.at(6).box, (Area{0.5F, 0.25F, 0.25F, 0.25F}));
  const SearchResult result = SearchBy(probe, "p/1/0.jpg");
  EXPECT_THAT(result.weights, ElementsAre(testing::Field(&FamilyShare::family, probe.Family())));
  EXPECT_THAT(NameOf(LoadPicture(collection, result.hits.at(0).picture)->path),
              testing::StartsWith("p/1/"));
  UpdateAll();
  EXPECT_EQ(probe.TakeRuns(), 0);
}

TEST_F(Backfills, AnOriginalIsDecodedOnceForAllThatNeedItAndWaitsWhileOffline) {
  WriteJpeg(At("p/old.jpg"), SyntheticPicture(1, {900, 600}));
  UpdateAll();
  ProbeExtractor large("large");
  ProbeExtractor larger("larger", Schedule::kDeferred);
  large.extractor.input_side = 400;
  larger.extractor.input_side = 640;
  large.Register();
  larger.Register();

  Move("p", "unplugged");
  UpdateAll();
  EXPECT_EQ(Lacking(large), 1);

  Move("unplugged", "p");
  WriteJpeg(At("p/new.jpg"), SyntheticPicture(2, {900, 600}));
  UpdateAll();
  EXPECT_EQ(FilesDecoded(), 2);
  EXPECT_EQ(Lacking(large) + Lacking(larger), 0);
  EXPECT_EQ(large.LastSide(), 400);
  EXPECT_EQ(larger.LastSide(), 640);
}

TEST_F(Backfills, ANewVersionRedoesOnlyWhatDependsOnIt) {
  ProbeExtractor base("base");
  ProbeExtractor dependent("dependent", Schedule::kDeferred);
  const ProbeExtractor model("model", Schedule::kDeferred);
  dependent.extractor.depends_on = {"base"};
  dependent.Register();
  PutSubjects(0, 2, 3);
  UpdateAll();
  const Segments before = LoadSegments(collection, Publication::kPublished);
  EXPECT_THAT((std::array{base.TakeRuns(), dependent.TakeRuns(), model.TakeRuns()}),
              testing::Each(6));

  base.extractor.version = 2;
  base.Register();
  EXPECT_EQ(SearchBy(base, "p/0/0.jpg").hits.size(), 5);  // By the outdated segment.
  UpdateAll();
  EXPECT_THAT((std::array{base.TakeRuns(), dependent.TakeRuns(), model.TakeRuns()}),
              ElementsAre(6, 6, 0));
  for (const auto& [family, segment] : LoadSegments(collection, Publication::kPublished)) {
    EXPECT_EQ(segment.id != before.at(family).id,
              family == base.Family() || family == dependent.Family());
  }
}

TEST_F(Backfills, AnImportWithTwoModelsTrainsEachFamilyOnce) {
  const ProbeExtractor first("first", Schedule::kDeferred);
  const ProbeExtractor second("second", Schedule::kDeferred);
  PutSubjects(0, 3, 4);  // One batch, so that there is no provisional pass.
  UpdateAll();
  const Segments segments = LoadSegments(collection, Publication::kPublished);
  EXPECT_TRUE(segments.contains(first.Family()) && segments.contains(second.Family()));
  EXPECT_EQ(Query(collection, "SELECT max(id) FROM segments").FirstInteger(), segments.size());
}

TEST_F(Backfills, WhatAModelHasReadIsSearchedAfterACancelAndTheRestResumes) {
  SetThreadCount(1);
  const ProbeExtractor model("model", Schedule::kDeferred);
  PutSubjects(0, 4, 10);
  std::stop_source stop;
  const auto stop_midway = [&](const Progress& progress) {
    if (progress.stage == Stage::kEmbedding && progress.done == 20) stop.request_stop();
  };
  EXPECT_TRUE(UpdateAll({stop.get_token(), stop_midway}).cancelled);
  SetThreadCount(0);
  EXPECT_EQ(Lacking(model), 24);
  const Searcher searcher(collection.File());
  EXPECT_EQ(searcher.Size(), 40);
  EXPECT_TRUE(std::ranges::count(searcher.CurrentRecommendation().families, model.Family(),
                                 &FamilyRating::family));
  model.TakeRuns();
  UpdateAll();
  EXPECT_EQ(model.TakeRuns(), 24);
}

TEST_F(Backfills, AModelReadsWhatIsInViewFirst) {
  PutSubjects(0, 4, 10);
  UpdateAll();
  const ProbeExtractor model("model", Schedule::kDeferred);
  std::vector in_view = {Id("p/0/0.jpg"), Id("p/2/3.jpg"), Id("p/3/9.jpg")};
  std::stop_source stop;
  options.in_view = [&] {
    if (Lacking(model) < 40) stop.request_stop();
    return in_view;
  };
  SetThreadCount(1);
  UpdateAll({stop.get_token()});
  SetThreadCount(0);
  EXPECT_EQ(Lacking(model), 24);
  for (const PictureId id : in_view) EXPECT_TRUE(LoadFeatures(collection, id, model.Family()));
}

TEST_F(Backfills, AModelReadsCopiesOnce) {
  const ProbeExtractor model("model", Schedule::kDeferred);
  PutSubjects(0, 2, 2);
  fs::copy(At("p/0"), At("p/copies"));
  UpdateAll();
  fs::copy(At("p/1"), At("p/later"));
  UpdateAll();
  EXPECT_EQ(model.TakeRuns(), 4);
  EXPECT_EQ(LoadFeatures(collection, Id("p/later/1.jpg"), model.Family()).value().global,
            LoadFeatures(collection, Id("p/1/1.jpg"), model.Family()).value().global);
  EXPECT_EQ(Lacking(model), 0);
}

TEST_F(Backfills, APictureWithoutAValueIsRankedWithoutItAndTheOthersAreUnaffected) {
  const ProbeExtractor model("model", Schedule::kDeferred);
  PutSubjects(0, 4, 10);
  UpdateAll();
  const SearchRequest request{.query = {{Id("p/0/0.jpg")}},
                              .weighting = {Weighting::Mode::kCustom, {{"model", 1.5F}}}};
  const SearchResult before = Searcher(collection.File()).Search(request);

  model.SetAvailable(false);
  WriteJpeg(At("p/new.jpg"), View(0, 0) * 0.99);
  UpdateAll();
  ASSERT_EQ(Lacking(model), 1);
  const SearchResult after = Searcher(collection.File()).Search(request);
  EXPECT_EQ(after.weights.front().family, model.Family());
  std::vector<PictureId> order = PicturesOf(after.hits);
  EXPECT_THAT(std::span(order).first(3), testing::Contains(Id("p/new.jpg")));
  std::erase(order, Id("p/new.jpg"));
  EXPECT_EQ(order, PicturesOf(before.hits));
  EXPECT_EQ(Searcher(collection.File()).Search({.query = {{Id("p/new.jpg")}}}).hits.at(0).picture,
            Id("p/0/0.jpg"));
}

TEST_F(Backfills, AnEditDropsAllThatWasDerivedFromTheOldPixels) {
  const ProbeExtractor model("model", Schedule::kDeferred);
  PutSubjects(0, 3, 5);
  UpdateAll();
  model.TakeRuns();
  WriteJpeg(At("p/0/4.jpg"), View(2, 0) * 0.99);
  UpdateAll();
  EXPECT_EQ(model.TakeRuns(), 1);
  EXPECT_EQ(SearchBy(model, "p/2/0.jpg").hits.at(0).picture, Id("p/0/4.jpg"));
}

}  // namespace
}  // namespace akin::test
