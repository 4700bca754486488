#include "core/collection/indexing/courier.h"

#include <condition_variable>
#include <mutex>
#include <thread>
#include <utility>

#include "core/base/job.h"

namespace akin {

struct Courier::Mailbox {
  void Serve() {
    while (true) {
      std::unique_lock lock(mutex);
      changed.wait(lock, [&] { return errand || dismissed; });
      if (dismissed) return;
      const auto current = std::exchange(errand, nullptr);
      lock.unlock();
      current(steps);
    }
  }

  std::mutex mutex;
  std::condition_variable changed;
  std::function<void(Steps&)> errand;
  bool dismissed = false;
  Steps steps = 0;
};

Courier::Courier(std::chrono::milliseconds patience, std::stop_token stop)
    : patience_(patience), stop_(std::move(stop)) {}

Courier::~Courier() { Dismiss(); }

void Courier::Post(std::function<void(Steps&)> errand) {
  if (!mailbox_) {
    mailbox_ = std::make_shared<Mailbox>();
    std::thread([mailbox = mailbox_] { mailbox->Serve(); }).detach();
  }
  {
    const std::scoped_lock lock(mailbox_->mutex);
    mailbox_->errand = std::move(errand);
  }
  mailbox_->changed.notify_one();
}

bool Courier::Wait(const std::function<bool(std::chrono::milliseconds)>& done_within) {
  constexpr std::chrono::milliseconds kGlance(20);
  std::chrono::milliseconds still(0);
  for (std::size_t seen = mailbox_->steps; !done_within(kGlance);) {
    const std::size_t steps = mailbox_->steps;
    still = std::exchange(seen, steps) == steps ? still + kGlance : std::chrono::milliseconds(0);
    if (still > patience_ || stop_.stop_requested()) {
      Dismiss();
      if (stop_.stop_requested()) throw Cancelled();
      return false;
    }
  }
  return true;
}

void Courier::Dismiss() {
  const std::shared_ptr<Mailbox> mailbox = std::exchange(mailbox_, nullptr);
  if (!mailbox) return;
  const std::scoped_lock lock(mailbox->mutex);
  mailbox->dismissed = true;
  mailbox->changed.notify_one();
}

}  // namespace akin
