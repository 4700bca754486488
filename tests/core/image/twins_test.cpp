#include <gtest/gtest.h>

#include "core/pipeline/update.h"
#include "core/search/searcher.h"
#include "tests/core/image/variants.h"
#include "tests/support/locations.h"
#include "tests/support/pictures.h"

namespace akin::test {
namespace {

TEST(Twins, APictureSavedAnotherWayFindsItsOriginalFirst) {
  const ScratchFolder scratch;
  const auto original = [&](int seed) { return scratch / "p" / (std::to_string(seed) + ".jpg"); };
  for (int seed = 0; seed < 60; ++seed) WriteJpeg(original(seed), MutedPicture(seed));
  Collection collection(scratch / "c.akin", Collection::Open::kOrCreate);
  UpdateCollection(collection, {.folders = {scratch / "p"}}, {});
  const Searcher searcher(collection.File());
  Decoder decoder;
  for (const std::filesystem::path& file : WriteVariants(MutedPicture(7), scratch / "variants")) {
    const SearchResult result =
        searcher.Search({.query = {{.thumbnail = decoder.Thumbnail(file)}}});
    EXPECT_EQ(result.hits.at(0).picture, FindPicture(collection, original(7))) << file;
  }
}

}  // namespace
}  // namespace akin::test
