#include "core/base/parallel.h"

#include <cblas.h>

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <exception>
#include <mutex>
#include <opencv2/core/utility.hpp>
#include <thread>
#include <vector>

namespace akin {
namespace {

std::atomic<int> chosen_thread_count = 0;
thread_local bool inside_parallel_body = false;

// Akin spreads work itself, and BLAS's results change with its number of threads.
[[maybe_unused]] const bool kLibrariesAreSerial = []() noexcept {
  openblas_set_num_threads(1);
  cv::setNumThreads(0);
#ifdef __SANITIZE_THREAD__
  // Sets up a singleton, whose guard ThreadSanitizer cannot see.
  [[maybe_unused]] const cv::MatExpr zeros = cv::Mat::zeros(0, 0, CV_8U);
#endif
  return true;
}();

// Each thread keeps helpers of its own, which thus have its priority. It does not wait for one that
// gets no core before the work is done.
class Helpers {
 public:
  void RunWith(std::size_t count, const std::function<void()>& work) {
    while (threads_.size() < count) threads_.emplace_back(std::bind_front(&Helpers::Serve, this));
    std::unique_lock lock(mutex_);
    work_ = &work;
    wanted_ = count;
    lock.unlock();
    offered_.notify_all();
    work();
    lock.lock();
    wanted_ = 0;
    finished_.wait(lock, [this] { return busy_ == 0; });
  }

 private:
  void Serve(const std::stop_token& stop) {
    std::unique_lock lock(mutex_);
    while (offered_.wait(lock, stop, [this] { return wanted_ > 0; })) {
      --wanted_;
      ++busy_;
      lock.unlock();
      (*work_)();
      lock.lock();
      if (--busy_ == 0) finished_.notify_one();
    }
  }

  std::mutex mutex_;
  std::condition_variable_any offered_;
  std::condition_variable finished_;
  const std::function<void()>* work_ = nullptr;
  std::size_t wanted_ = 0;
  std::size_t busy_ = 0;
  std::vector<std::jthread> threads_;  // Last, so that they end first.
};

}  // namespace

int ThreadCount() {
  static const int cores = std::max(1, cv::getNumberOfCPUs());
  const int chosen = chosen_thread_count;
  return chosen > 0 ? chosen : cores;
}

void SetThreadCount(int count) { chosen_thread_count = count; }

void ParallelFor(std::size_t count, const std::function<void(std::size_t)>& body) {
  const std::size_t threads = std::min<std::size_t>(count, ThreadCount());
  if (threads <= 1 || inside_parallel_body) {
    for (std::size_t i = 0; i < count; ++i) body(i);
    return;
  }
  std::atomic<std::size_t> next = 0;
  std::exception_ptr failure;
  std::mutex failure_mutex;
  const auto work = [&] {
    inside_parallel_body = true;
    try {
      for (std::size_t i = next++; i < count; i = next++) body(i);
    } catch (...) {
      next = count;
      const std::scoped_lock lock(failure_mutex);
      if (!failure) failure = std::current_exception();
    }
    inside_parallel_body = false;
  };
  thread_local Helpers helpers;
  helpers.RunWith(threads - 1, work);
  if (failure) std::rethrow_exception(failure);
}

void ParallelBlocks(std::size_t count, std::size_t block_size,
                    const std::function<void(std::size_t, std::size_t)>& body) {
  ParallelFor((count + block_size - 1) / block_size, [&](std::size_t block) {
    const std::size_t begin = block * block_size;
    body(begin, std::min(block_size, count - begin));
  });
}

}  // namespace akin
