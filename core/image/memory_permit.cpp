#include "core/image/memory_permit.h"

#include <algorithm>
#include <condition_variable>
#include <mutex>
#include <vector>

#include "core/base/job.h"
#include "core/image/protocol.h"

namespace akin {
namespace {

struct Budget {
  std::mutex mutex;
  std::condition_variable_any changed;
  std::int64_t free = protocol::kMemoryBudget;
  std::vector<const MemoryPermit*> queue;
};

Budget& SharedBudget() {
  static Budget budget;
  return budget;
}

}  // namespace

MemoryPermit::MemoryPermit(std::int64_t bytes, const std::stop_token& stop)
    : bytes_(std::min(bytes, protocol::kMemoryBudget)) {
  Budget& budget = SharedBudget();
  std::unique_lock lock(budget.mutex);
  budget.queue.push_back(this);
  const bool granted = budget.changed.wait(
      lock, stop, [&] { return budget.queue.front() == this && budget.free >= bytes_; });
  std::erase(budget.queue, this);
  budget.changed.notify_all();
  if (!granted) throw Cancelled();
  budget.free -= bytes_;
}

MemoryPermit::~MemoryPermit() {
  Budget& budget = SharedBudget();
  const std::scoped_lock lock(budget.mutex);
  budget.free += bytes_;
  budget.changed.notify_all();
}

}  // namespace akin
