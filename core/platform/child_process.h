#pragma once

#include <chrono>
#include <filesystem>
#include <optional>
#include <string_view>

#include "core/platform/descriptor.h"

namespace akin {

// Another program, whose standard input is a two-way socket and whose output is dropped. It has a
// process group of its own, so that Ctrl+C does not look like a crash.
class ChildProcess {
 public:
  explicit ChildProcess(const std::filesystem::path& program);  // Throws std::system_error.
  ChildProcess(const ChildProcess&) = delete;
  ChildProcess& operator=(const ChildProcess&) = delete;
  ~ChildProcess() { Kill(); }

  // A failure shows at the next Receive.
  void Send(std::string_view bytes);
  // How many bytes came within `wait`; nothing once the program has closed the socket.
  std::optional<std::size_t> Receive(void* data, std::size_t size, std::chrono::milliseconds wait);

  bool HasEnded();
  std::chrono::nanoseconds CpuTime() const;

  enum class Ending { kKilled, kMappedReadFailed, kCrashed };
  // Ends it if it still runs.
  Ending Kill();

 private:
  int process_ = 0;
  Descriptor socket_;
};

}  // namespace akin
