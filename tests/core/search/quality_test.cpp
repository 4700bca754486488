#include <gmock/gmock.h>

#include "core/evaluation/testbed.h"
#include "core/pipeline/update.h"
#include "tests/support/locations.h"

namespace akin {
namespace {

// Tux Paint's stamps, in folders by subject. They are indexed once, for both checks.
TEST(SamplePictures, AreFoundWellAndTheFirstPassLosesNextToNothing) {
  const test::ScratchFolder scratch;
  Collection collection(scratch / "samples.akin", Collection::Open::kOrCreate);
  UpdateCollection(collection, {.folders = {test::SamplePictures()}}, {});
  const Testbed testbed(collection.File(), ReadLabels(collection, LabelSource::kFolders));

  const Searcher searcher(collection.File());
  const ProtocolOptions protocol{.queries = 100};
  const Ranker ranker = testbed.RankerOf(searcher, {});
  const ProtocolOutcome learned = RunProtocol(testbed.Classes(), ranker, protocol);
  // Debian 13 has 962 stamps where Debian 12 has 796, and they are harder to find.
  const bool newer_stamps = CountPictures(collection) > 796;
  EXPECT_GT(learned.rounds.front().average_precision, newer_stamps ? 0.37 : 0.44);
  EXPECT_GT(learned.rounds.back().average_precision, newer_stamps ? 0.65 : 0.71);
  EXPECT_GT(
      learned.rounds.back().average_precision,
      RunWithoutFeedback(testbed.Classes(), ranker, protocol).rounds.back().average_precision +
          0.02);

  // A shortlist of an eighth, against scoring every picture, on the marks of real rounds.
  const Searcher quick(collection.File(), {.first_pass = {.factor = 0, .least = 100},
                                           .diffusion = {.enabled = false}});
  const Searcher exhaustive(collection.File(),
                            {.first_pass = {.enabled = false}, .diffusion = {.enabled = false}});
  const Ranker by_shortlist = testbed.RankerOf(quick, {});
  const Ranker by_all = testbed.RankerOf(exhaustive, {});
  std::atomic<std::size_t> wanted = 0;
  std::atomic<std::size_t> kept = 0;
  const Ranker compared = [&](const MarkedItems& marks, std::size_t count) {
    RankedItems ranked = by_all(marks, count);
    wanted += count;
    for (const std::size_t item : by_shortlist(marks, count).items)
      kept += std::ranges::count(ranked.items, item);
    return ranked;
  };
  RunProtocol(testbed.Classes(), compared, {.queries = 30, .depth = 20});
  EXPECT_GE(kept, wanted * 98 / 100);
}

}  // namespace
}  // namespace akin
