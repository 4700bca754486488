#include "core/index/keypoint_search.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "core/store/query.h"
#include "tests/support/graphics.h"
#include "tests/support/locations.h"

namespace akin {
namespace {

TEST(KeypointSearch, FindsOldAndNewContentsWhateverBecomesOfItsFile) {
  const test::ScratchFolder scratch;
  Collection collection(scratch / "test.akin", Collection::Open::kOrCreate);
  const auto add = [&](ContentId id, const CopySignature& signature) {
    Execute(collection, "INSERT INTO contents VALUES (?1, ?1, ?1, 0, NULL, 1)", id);
    Execute(collection, "INSERT INTO keypoints VALUES (?, ?)", id, PackCopySignature(signature));
  };
  const CopySignature photo = ComputeCopySignature(test::PhotoLikePicture(1, {256, 192}));
  WriteTransaction transaction(collection);
  for (ContentId id = 1; id <= 2000; ++id) add(id, id == 7 ? photo : CopySignature{});
  transaction.Commit();
  RefreshKeypointFile(collection);
  add(2001, photo);

  const auto found = [&] {
    std::vector<ContentId> contents;
    KeypointSearch(collection)
        .VerifyLikeliest(collection, photo, {}, [&](ContentId id, const PixelMap&) {
          contents.push_back(id);
          return true;
        });
    return contents;
  };
  const std::filesystem::path file = scratch / "test.akin.keypoints";
  const std::uintmax_t size = std::filesystem::file_size(file);
  EXPECT_THAT(found(), testing::UnorderedElementsAre(7, 2001));
  std::filesystem::resize_file(file, size / 2);
  EXPECT_THAT(found(), testing::UnorderedElementsAre(7, 2001));
  RefreshKeypointFile(collection);
  EXPECT_GT(std::filesystem::file_size(file), size);
}

}  // namespace
}  // namespace akin
