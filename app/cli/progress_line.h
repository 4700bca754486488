#pragma once

#include <chrono>
#include <mutex>

#include "core/base/job.h"

namespace akin::cli {

// Shows progress on stderr: one line rewritten on a terminal, a line now and then elsewhere.
class ProgressLine {
 public:
  void Show(const Progress& progress);

 private:
  std::mutex mutex_;
  std::chrono::steady_clock::time_point last_shown_ = std::chrono::steady_clock::now();
};

}  // namespace akin::cli
