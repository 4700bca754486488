#pragma once

#include <fmt/core.h>

#include <QCoreApplication>
#include <QTimer>
#include <algorithm>
#include <ctime>
#include <functional>
#include <utility>
#include <vector>

#include "core/base/types.h"

namespace akin::ui {

inline double Milliseconds(clockid_t clock = CLOCK_MONOTONIC) {
  timespec time{};
  clock_gettime(clock, &time);
  return time.tv_sec * 1e3 + time.tv_nsec / 1e6;
}

inline void RunUntil(const std::function<bool()>& condition) {
  const double start = Milliseconds();
  while (!condition()) {
    if (Milliseconds() - start > 600'000) throw Error("Gave up waiting for the window.");
    QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
  }
}

inline void RunFor(double milliseconds) {
  RunUntil([end = Milliseconds() + milliseconds] { return Milliseconds() >= end; });
}

// Returns the time from which the program has used next to no CPU.
inline double RunUntilIdle() {
  constexpr double kSlice = 10;
  constexpr double kQuiet = 300;  // Longer than any pause that the window makes before some work.
  double busy = Milliseconds();
  while (Milliseconds() - busy < kQuiet) {
    const double cpu = Milliseconds(CLOCK_PROCESS_CPUTIME_ID);
    RunFor(kSlice);
    if (Milliseconds(CLOCK_PROCESS_CPUTIME_ID) - cpu > kSlice / 3) busy = Milliseconds();
  }
  return busy;
}

// The longest that the event loop went without serving a timer of 1 ms.
class StallMeter {
 public:
  StallMeter() {
    QObject::connect(&timer_, &QTimer::timeout, [this] { Tick(); });
    timer_.setTimerType(Qt::PreciseTimer);
    timer_.start(1);
  }

  void Report(const char* work) {
    fmt::print("Longest stall while {}: {:.0f} ms ({:.0f} ms of its own CPU)\n", work,
               std::exchange(longest_, 0), std::exchange(longest_cpu_, 0));
  }

 private:
  void Tick() {
    const double now = Milliseconds();
    const double cpu = Milliseconds(CLOCK_THREAD_CPUTIME_ID);
    longest_ = std::max(longest_, now - std::exchange(last_, now));
    longest_cpu_ = std::max(longest_cpu_, cpu - std::exchange(last_cpu_, cpu));
  }

  QTimer timer_;
  double last_ = Milliseconds();
  double last_cpu_ = Milliseconds(CLOCK_THREAD_CPUTIME_ID);
  double longest_ = 0;
  double longest_cpu_ = 0;
};

// On a busy machine, the CPU time of all threads says more than the clock.
struct Moment {
  double wall = Milliseconds();
  double cpu = Milliseconds(CLOCK_PROCESS_CPUTIME_ID);
};

class Timings {
 public:
  void Add(const Moment& start, const Moment& end) {
    wall_.push_back(end.wall - start.wall);
    cpu_.push_back(end.cpu - start.cpu);
  }

  void Report(std::string_view work) {
    std::ranges::sort(wall_);
    std::ranges::sort(cpu_);
    fmt::print("{}: median {:.0f} ms ({:.0f} ms of CPU), longest {:.0f} ms of {}\n", work,
               wall_[wall_.size() / 2], cpu_[cpu_.size() / 2], wall_.back(), wall_.size());
  }

 private:
  std::vector<double> wall_;
  std::vector<double> cpu_;
};

}  // namespace akin::ui
