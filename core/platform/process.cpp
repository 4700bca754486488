#include "core/platform/process.h"

#include <sys/resource.h>
#include <unistd.h>

#include <csignal>
#include <ctime>

namespace akin {

std::filesystem::path ProgramFolder() {
  static const auto folder = std::filesystem::read_symlink("/proc/self/exe").parent_path();
  return folder;
}

std::stop_token StopOnInterrupt() {
  static std::stop_source interruption;
  struct sigaction action = {};
  action.sa_handler = [](int) { interruption.request_stop(); };
  action.sa_flags = SA_RESETHAND;
  sigaction(SIGINT, &action, nullptr);
  sigaction(SIGTERM, &action, nullptr);
  return interruption.get_token();
}

bool ErrorOutputIsTerminal() { return isatty(STDERR_FILENO) != 0; }

// Linux keeps the priority for each thread.
void LowerThreadPriority() { setpriority(PRIO_PROCESS, 0, 10); }

std::chrono::nanoseconds ThreadCpuTime() {
  timespec time{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
  return std::chrono::seconds(time.tv_sec) + std::chrono::nanoseconds(time.tv_nsec);
}

std::uint64_t MemorySize() {
  return static_cast<std::uint64_t>(sysconf(_SC_PHYS_PAGES)) * sysconf(_SC_PAGESIZE);
}

std::int64_t ToLocalSeconds(std::int64_t seconds) {
  const std::time_t time = seconds;
  std::tm local{};
  localtime_r(&time, &local);
  return seconds + local.tm_gmtoff;
}

}  // namespace akin
