#include "core/base/timeout_executor.h"

#include <condition_variable>
#include <mutex>
#include <thread>
#include <utility>

#include "core/base/job.h"

namespace akin {

struct TimeoutExecutor::TaskSlot {
  void Serve() {
    while (true) {
      std::unique_lock lock(mutex);
      changed.wait(lock, [&] { return task || abandoned; });
      if (abandoned) return;
      const auto current = std::exchange(task, nullptr);
      lock.unlock();
      current(steps);
    }
  }

  std::mutex mutex;
  std::condition_variable changed;
  std::function<void(Steps&)> task;
  bool abandoned = false;
  Steps steps = 0;
};

TimeoutExecutor::TimeoutExecutor(std::chrono::milliseconds patience, std::stop_token stop)
    : patience_(patience), stop_(std::move(stop)) {}

TimeoutExecutor::~TimeoutExecutor() { AbandonThread(); }

void TimeoutExecutor::Post(std::function<void(Steps&)> task) {
  if (!slot_) {
    slot_ = std::make_shared<TaskSlot>();
    std::thread([slot = slot_] { slot->Serve(); }).detach();
  }
  {
    const std::scoped_lock lock(slot_->mutex);
    slot_->task = std::move(task);
  }
  slot_->changed.notify_one();
}

bool TimeoutExecutor::Wait(const std::function<bool(std::chrono::milliseconds)>& done_within) {
  constexpr std::chrono::milliseconds kPollInterval(20);
  std::chrono::milliseconds still(0);
  for (std::size_t seen = slot_->steps; !done_within(kPollInterval);) {
    const std::size_t steps = slot_->steps;
    still =
        std::exchange(seen, steps) == steps ? still + kPollInterval : std::chrono::milliseconds(0);
    if (still > patience_ || stop_.stop_requested()) {
      AbandonThread();
      if (stop_.stop_requested()) throw Cancelled();
      return false;
    }
  }
  return true;
}

void TimeoutExecutor::AbandonThread() {
  const std::shared_ptr<TaskSlot> slot = std::exchange(slot_, nullptr);
  if (!slot) return;
  const std::scoped_lock lock(slot->mutex);
  slot->abandoned = true;
  slot->changed.notify_one();
}

}  // namespace akin
