#include "core/platform/child_process.h"

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>

#include <array>
#include <csignal>
#include <system_error>
#include <thread>

namespace akin {

ChildProcess::ChildProcess(const std::filesystem::path& program) {
  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) {
    throw std::system_error(errno, std::generic_category());
  }
  socket_ = Descriptor(ends[0]);
  const Descriptor other_end(ends[1]);
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, other_end.Number(), STDIN_FILENO);
  posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
  posix_spawn_file_actions_adddup2(&actions, STDOUT_FILENO, STDERR_FILENO);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
  std::string name = program;
  const std::array<char*, 2> arguments = {name.data(), nullptr};
  const int error =
      posix_spawn(&process_, name.c_str(), &actions, &attributes, arguments.data(), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) throw std::system_error(error, std::generic_category());
}

void ChildProcess::Send(std::string_view bytes) {
  send(socket_.Number(), bytes.data(), bytes.size(), MSG_NOSIGNAL);
}

std::optional<std::size_t> ChildProcess::Receive(void* data, std::size_t size,
                                                 std::chrono::milliseconds wait) {
  pollfd waiting{.fd = socket_.Number(), .events = POLLIN};
  if (poll(&waiting, 1, static_cast<int>(wait.count())) <= 0) return 0;
  const ssize_t count = recv(socket_.Number(), data, size, 0);
  if (count <= 0) return std::nullopt;
  return count;
}

bool ChildProcess::HasEnded() {
  if (process_ != 0 && waitpid(process_, nullptr, WNOHANG) != 0) process_ = 0;
  return process_ == 0;
}

std::chrono::nanoseconds ChildProcess::CpuTime() const {
  clockid_t clock{};
  timespec time{};
  if (clock_getcpuclockid(process_, &clock) == 0) clock_gettime(clock, &time);
  return std::chrono::seconds(time.tv_sec) + std::chrono::nanoseconds(time.tv_nsec);
}

ChildProcess::Ending ChildProcess::Kill() {
  using namespace std::chrono_literals;
  using Clock = std::chrono::steady_clock;
  if (process_ == 0) return Ending::kKilled;
  const pid_t process = std::exchange(process_, 0);
  socket_ = Descriptor();
  kill(process, SIGKILL);
  for (const auto deadline = Clock::now() + 500ms; Clock::now() < deadline;) {
    if (int status = SIGKILL; waitpid(process, &status, WNOHANG) != 0) {
      const int signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
      if (signal == SIGBUS) return Ending::kMappedReadFailed;
      const bool killed = signal == SIGKILL || signal == SIGTERM || signal == SIGALRM;
      return killed ? Ending::kKilled : Ending::kCrashed;
    }
    std::this_thread::sleep_for(1ms);
  }
  // A process that waits on a hung drive dies only when the drive answers.
  std::thread([process] { waitpid(process, nullptr, 0); }).detach();
  return Ending::kKilled;
}

}  // namespace akin
