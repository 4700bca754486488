#include "core/image/worker.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <poll.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>

#include <csignal>
#include <cstring>
#include <thread>

#include "core/base/job.h"

namespace akin {
namespace {

namespace fs = std::filesystem;
using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;
using Kind = DecodeError::Kind;

fs::path FindProgram() {
  static const fs::path folder = fs::read_symlink("/proc/self/exe").parent_path();
  const fs::path beside = folder / "akin-decoder";
  return fs::exists(beside) ? beside : (folder / AKIN_DECODER_FROM_BIN).lexically_normal();
}

// The worker gets a process group of its own, so that Ctrl+C does not look like a crash.
int Spawn(const fs::path& program, const Descriptor& socket, pid_t& process) {
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, socket.Number(), STDIN_FILENO);
  posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
  posix_spawn_file_actions_adddup2(&actions, STDOUT_FILENO, STDERR_FILENO);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
  std::string name = program;
  const std::array<char*, 2> arguments = {name.data(), nullptr};
  const int error =
      posix_spawn(&process, name.c_str(), &actions, &attributes, arguments.data(), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  return error;
}

DecodeError Death(const fs::path& file, int status) {
  const int signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
  if (signal == SIGKILL || signal == SIGTERM || signal == SIGALRM) {
    return {file, Kind::kReadError, "The decoder was stopped, perhaps for lack of memory."};
  }
  return {file, Kind::kBadFile, "The decoder crashed on this file, which is probably damaged."};
}

Kind KindOf(protocol::Status status) {
  if (status == protocol::Status::kNotAPicture) return Kind::kNotAPicture;
  return status == protocol::Status::kReadError ? Kind::kReadError : Kind::kBadFile;
}

}  // namespace

Worker::Worker(DecoderOptions options) : options_(std::move(options)) {}

Worker::~Worker() { Stop(); }

void Worker::Start(const std::stop_token& stop) {
  const fs::path program = options_.program.empty() ? FindProgram() : options_.program;
  const auto failure = [&](std::string_view why) {
    return Error(fmt::format("Cannot start the decoder {}: {}.", program.string(), why));
  };
  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0) {
    throw failure(std::strerror(errno));
  }
  socket_ = Descriptor(ends[0]);
  if (const int error = Spawn(program, Descriptor(ends[1]), process_); error != 0) {
    process_ = 0;
    throw failure(std::strerror(error));
  }
  std::remove_const_t<decltype(protocol::kGreeting)> greeting{};
  if (Receive(greeting.data(), greeting.size(), Clock::now() + 2min, stop) != Outcome::kReceived ||
      greeting != protocol::kGreeting) {
    Stop();
    throw failure("it lacks a library or belongs to another version of Akin");
  }
}

int Worker::Stop() {
  if (process_ == 0) return 0;
  const pid_t process = std::exchange(process_, 0);
  socket_ = Descriptor();
  kill(process, SIGKILL);
  int status = SIGKILL;
  for (const auto deadline = Clock::now() + 500ms; Clock::now() < deadline;) {
    if (waitpid(process, &status, WNOHANG) != 0) return status;
    std::this_thread::sleep_for(1ms);
  }
  // A process that waits on a hung drive dies only when the drive answers.
  std::thread([process] { waitpid(process, nullptr, 0); }).detach();
  return status;
}

Worker::Outcome Worker::Receive(void* data, std::size_t size, Deadline deadline,
                                const std::stop_token& stop) {
  auto* next = static_cast<char*>(data);
  while (size > 0) {
    if (stop.stop_requested()) {
      Stop();
      throw Cancelled();
    }
    pollfd waiting{.fd = socket_.Number(), .events = POLLIN};
    if (poll(&waiting, 1, 50) <= 0) {
      if (Clock::now() > deadline) return Outcome::kTimedOut;
      continue;
    }
    const ssize_t count = recv(socket_.Number(), next, size, 0);
    if (count <= 0) return Outcome::kClosed;
    next += count;
    size -= count;
  }
  return Outcome::kReceived;
}

std::chrono::nanoseconds Worker::CpuTime() const {
  clockid_t clock{};
  timespec time{};
  if (clock_getcpuclockid(process_, &clock) == 0) clock_gettime(clock, &time);
  return std::chrono::seconds(time.tv_sec) + std::chrono::nanoseconds(time.tv_nsec);
}

Worker::Answer Worker::Ask(const fs::path& file, int longest_side, std::int64_t allowance,
                           const std::stop_token& stop) {
  // A worker that died while idle says nothing about the next file.
  if (process_ != 0 && waitpid(process_, nullptr, WNOHANG) != 0) process_ = 0;
  if (process_ == 0) Start(stop);

  const std::string path = file.empty() ? file : fs::absolute(file);
  const protocol::Request request{
      .longest_side = longest_side,
      .allowance = allowance,
      .patience_seconds = std::chrono::ceil<std::chrono::seconds>(options_.patience).count(),
      .path_size = std::ssize(path)};
  const std::string message =
      std::string(reinterpret_cast<const char*>(&request), sizeof request) + path;
  const auto cpu_before = CpuTime();
  const Deadline deadline = Clock::now() + options_.patience;
  send(socket_.Number(), message.data(), message.size(), MSG_NOSIGNAL);  // A failure shows below.

  const auto receive = [&](void* data, std::size_t size) {
    const Outcome outcome = Receive(data, size, deadline, stop);
    if (outcome == Outcome::kReceived) return;
    if (outcome == Outcome::kClosed) throw Death(file, Stop());
    const bool was_busy = CpuTime() - cpu_before > options_.patience / 20;
    Stop();
    if (was_busy) throw DecodeError(file, Kind::kBadFile, "Decoding it took too long.");
    throw DecodeError(file, Kind::kReadError, "Reading it took too long.");
  };
  Answer answer;
  receive(&answer.reply, sizeof answer.reply);
  if (answer.reply.reason_size > 0) {
    std::string reason(answer.reply.reason_size, ' ');
    receive(reason.data(), reason.size());
    throw DecodeError(file, KindOf(answer.reply.status), reason);
  }
  if (answer.reply.width > 0) {
    answer.pixels.create(answer.reply.height, answer.reply.width);
    receive(answer.pixels.data, answer.pixels.total() * answer.pixels.elemSize());
  }
  return answer;
}

}  // namespace akin
