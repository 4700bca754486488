#include "tests/bench/measure.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <malloc.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <fstream>

#include "core/base/types.h"

namespace akin::bench {
namespace {

double SecondsOf(const std::function<void()>& work) {
  const auto start = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

double SecondsOf(const timeval& time) { return time.tv_sec + time.tv_usec / 1e6; }

}  // namespace

Usage Run(std::vector<std::string> command) {
  std::vector<char*> arguments;
  arguments.reserve(command.size() + 1);
  for (std::string& word : command) arguments.push_back(word.data());
  arguments.push_back(nullptr);
  // A child starts with its parent's peak memory on record, so that is reset.
  malloc_trim(0);
  std::ofstream("/proc/self/clear_refs") << 5;
  posix_spawn_file_actions_t quiet;
  posix_spawn_file_actions_init(&quiet);
  posix_spawn_file_actions_addopen(&quiet, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
  posix_spawn_file_actions_adddup2(&quiet, STDOUT_FILENO, STDERR_FILENO);
  int status = -1;
  rusage usage{};
  const double seconds = SecondsOf([&] {
    pid_t process = 0;
    if (posix_spawnp(&process, arguments[0], &quiet, nullptr, arguments.data(), environ) != 0)
      return;
    wait4(process, &status, 0, &usage);
  });
  posix_spawn_file_actions_destroy(&quiet);
  if (status != 0) {
    throw Error(fmt::format("Failed: {:.300}", fmt::to_string(fmt::join(command, " "))));
  }
  return {seconds, SecondsOf(usage.ru_utime) + SecondsOf(usage.ru_stime), usage.ru_maxrss / 1000.0};
}

Usage RunTypical(const std::vector<std::string>& command) {
  std::vector<Usage> runs(5);
  for (Usage& run : runs) run = Run(command);
  std::ranges::sort(runs, {}, &Usage::seconds);
  return runs[runs.size() / 2];
}

double MedianMilliseconds(std::size_t count, const std::function<void(std::size_t)>& work) {
  std::vector<double> times(count);
  for (std::size_t i = 0; i < count; ++i) times[i] = 1000 * SecondsOf([&] { work(i); });
  std::ranges::sort(times);
  return times[count / 2];
}

void Report(std::string_view work, std::string_view measured, std::string_view baseline) {
  fmt::print("| {} | {} | {} |\n", work, measured, baseline);
  std::fflush(stdout);
}

}  // namespace akin::bench
