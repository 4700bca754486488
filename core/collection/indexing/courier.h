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
// so the thread is then left behind. Errands must therefore own all that they use.
class Courier {
 public:
  using Steps = std::atomic<std::size_t>;  // A long errand raises it to show that it is alive.

  Courier(std::chrono::milliseconds patience, std::stop_token stop);
  Courier(const Courier&) = delete;
  Courier& operator=(const Courier&) = delete;
  ~Courier();

  // Starts errand(steps). Await it before sending another.
  template <typename Errand, typename Result = std::invoke_result_t<Errand, Steps&>>
  std::future<Result> Send(Errand errand) {
    auto task = std::make_shared<std::packaged_task<Result(Steps&)>>(std::move(errand));
    std::future<Result> result = task->get_future();
    Post([task](Steps& steps) { (*task)(steps); });
    return result;
  }

  // Nothing if the errand stood still for longer than the patience. Throws Cancelled.
  template <typename Result>
  std::optional<Result> Await(std::future<Result> result) {
    const auto done_within = [&](std::chrono::milliseconds time) {
      return result.wait_for(time) == std::future_status::ready;
    };
    return Wait(done_within) ? std::optional(result.get()) : std::nullopt;
  }

 private:
  struct Mailbox;

  void Post(std::function<void(Steps&)> errand);
  bool Wait(const std::function<bool(std::chrono::milliseconds)>& done_within);
  void Dismiss();

  std::chrono::milliseconds patience_;
  std::stop_token stop_;
  std::shared_ptr<Mailbox> mailbox_;
};

}  // namespace akin
