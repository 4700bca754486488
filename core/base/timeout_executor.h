#pragma once

#include <atomic>
#include <chrono>
#include <functional>
#include <future>
#include <memory>
#include <optional>
#include <stop_token>

namespace akin {

// Runs calls to drives on a thread of its own. A call to a drive that hangs cannot be interrupted,
// so the thread is then left behind. Tasks must therefore own all that they use.
class TimeoutExecutor {
 public:
  using Steps = std::atomic<std::size_t>;  // A long task raises it to show that it is alive.

  TimeoutExecutor(std::chrono::milliseconds patience, std::stop_token stop);
  TimeoutExecutor(const TimeoutExecutor&) = delete;
  TimeoutExecutor& operator=(const TimeoutExecutor&) = delete;
  ~TimeoutExecutor();

  // Starts task(steps). Await it before submitting another.
  template <typename Task, typename Result = std::invoke_result_t<Task, Steps&>>
  std::future<Result> Submit(Task task) {
    auto packaged = std::make_shared<std::packaged_task<Result(Steps&)>>(std::move(task));
    std::future<Result> result = packaged->get_future();
    Post([packaged](Steps& steps) { (*packaged)(steps); });
    return result;
  }

  // Nothing if the task stood still for longer than the patience. Throws Cancelled.
  template <typename Result>
  std::optional<Result> Await(std::future<Result> result) {
    const auto done_within = [&](std::chrono::milliseconds time) {
      return result.wait_for(time) == std::future_status::ready;
    };
    return Wait(done_within) ? std::optional(result.get()) : std::nullopt;
  }

 private:
  struct TaskSlot;

  void Post(std::function<void(Steps&)> task);
  bool Wait(const std::function<bool(std::chrono::milliseconds)>& done_within);
  void AbandonThread();

  std::chrono::milliseconds patience_;
  std::stop_token stop_;
  std::shared_ptr<TaskSlot> slot_;
};

}  // namespace akin
