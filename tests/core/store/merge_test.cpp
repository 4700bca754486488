#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <random>

#include "core/store/search_history.h"
#include "core/store/search_merge.h"

namespace akin::test {
namespace {

Role RoleIn(const SearchRequest& request, PictureId picture) {
  const auto count = [&](Role role) {
    return std::ranges::count(ExamplesIn(request, role), Example{picture});
  };
  EXPECT_LE(count(Role::kRelevant) + count(Role::kIrrelevant), 1);
  if (count(Role::kRelevant) > 0) return Role::kRelevant;
  return count(Role::kIrrelevant) > 0 ? Role::kIrrelevant : Role::kNone;
}

TEST(Merging, EachPictureGetsTheMarkOfWhoeverChangedIt) {
  constexpr int kPictures = 12;
  std::mt19937 random(1);
  const auto marked_further = [&](SearchRequest request) {
    for (int i = 0; i < 8; ++i) {
      const std::array example = {Example{1 + random() % kPictures}};
      AssignRole(request, example,
                 std::array{Role::kNone, Role::kRelevant, Role::kIrrelevant}[random() % 3]);
    }
    return request;
  };
  for (int round = 0; round < 200; ++round) {
    const SearchRequest base = marked_further({});
    const SearchRequest mine = marked_further(base);
    SearchRequest theirs = marked_further(base);
    theirs.fold = true;
    SavedSearch search{.history = {{base}, {mine}}, .position = 1};
    MergeChanges(search, base, theirs);
    EXPECT_TRUE(search.Request().fold);
    for (PictureId id = 1; id <= kPictures; ++id) {
      const auto [before, my, their] =
          std::array{RoleIn(base, id), RoleIn(mine, id), RoleIn(theirs, id)};
      // A mark that was given outweighs one that was only taken away.
      const bool theirs_holds = my == before || (my == Role::kNone && their != before);
      EXPECT_EQ(RoleIn(search.Request(), id), theirs_holds ? their : my);
      if (my == before) {
        EXPECT_EQ(RoleIn(search.history[0].request, id), their) << "Undo keeps their marks.";
      }
    }
  }
}

}  // namespace
}  // namespace akin::test
