#include "core/base/parallel.h"

#include <gtest/gtest.h>

#include <latch>
#include <vector>

#include "core/base/types.h"

namespace akin {
namespace {

TEST(Parallel, VisitsEveryIndexOnceEvenWhenNested) {
  std::vector<int> visits(1003);
  ParallelBlocks(visits.size(), 100, [&](std::size_t begin, std::size_t size) {
    ParallelFor(size, [&](std::size_t i) { ++visits[begin + i]; });
  });
  EXPECT_EQ(visits, std::vector<int>(1003, 1));
}

TEST(Parallel, EveryThreadTakesPartInCallAfterCall) {
  for (int call = 0; call < 200; ++call) {
    SetThreadCount(2 + call % 3);
    std::latch all_at_once(ThreadCount());
    ParallelFor(ThreadCount(), [&](std::size_t) { all_at_once.arrive_and_wait(); });
    ASSERT_TRUE(all_at_once.try_wait());
  }
  SetThreadCount(0);
}

TEST(Parallel, PassesAFailureToTheCaller) {
  const auto failing = [](std::size_t i) {
    if (i == 57) throw Error("57");
  };
  EXPECT_THROW(ParallelFor(100, failing), Error);
}

}  // namespace
}  // namespace akin
