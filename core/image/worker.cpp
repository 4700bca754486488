#include "core/image/worker.h"

#include <fmt/core.h>

#include <cstring>
#include <thread>

#include "core/base/job.h"
#include "core/platform/process.h"

namespace akin {
namespace {

namespace fs = std::filesystem;
using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;
using Kind = DecodeError::Kind;

fs::path FindProgram() {
  const fs::path folder = ProgramFolder();
  const fs::path beside = folder / "akin-decoder";
  return fs::exists(beside) ? beside : (folder / AKIN_DECODER_FROM_BIN).lexically_normal();
}

DecodeError DeathError(const fs::path& file, ChildProcess::Ending ending) {
  if (ending == ChildProcess::Ending::kKilled) {
    return {file, Kind::kReadError, "The decoder was stopped, perhaps for lack of memory."};
  }
  if (ending == ChildProcess::Ending::kMappedReadFailed) {
    return {file, Kind::kReadError,
            "It cannot be read: its drive failed, or it changed meanwhile."};
  }
  return {file, Kind::kBadFile, "The decoder crashed on this file, which is probably damaged."};
}

Kind KindOf(protocol::Status status) {
  if (status == protocol::Status::kNotAPicture) return Kind::kNotAPicture;
  return status == protocol::Status::kReadError ? Kind::kReadError : Kind::kBadFile;
}

}  // namespace

Worker::Worker(DecoderOptions options) : options_(std::move(options)) {}

void Worker::Start(const std::stop_token& stop) {
  const fs::path program = options_.program.empty() ? FindProgram() : options_.program;
  const auto failure = [&](std::string_view why) {
    return Error(fmt::format("Cannot start the decoder {}: {}.", program.string(), why));
  };
  try {
    process_.emplace(program);
  } catch (const std::system_error& error) {
    throw failure(error.code().message());
  }
  std::remove_const_t<decltype(protocol::kGreeting)> greeting{};
  if (Receive(greeting.data(), greeting.size(), Clock::now() + 2min, stop) != Outcome::kReceived ||
      greeting != protocol::kGreeting) {
    process_->Kill();
    throw failure("it lacks a library or belongs to another version of Akin");
  }
}

Worker::Outcome Worker::Receive(void* data, std::size_t size, Deadline deadline,
                                const std::stop_token& stop) {
  auto* next = static_cast<char*>(data);
  while (size > 0) {
    if (stop.stop_requested()) {
      process_->Kill();
      throw Cancelled();
    }
    const std::optional<std::size_t> count = process_->Receive(next, size, 50ms);
    if (!count) return Outcome::kClosed;
    if (*count == 0 && Clock::now() > deadline) return Outcome::kTimedOut;
    next += *count;
    size -= *count;
  }
  return Outcome::kReceived;
}

Worker::Answer Worker::Ask(const fs::path& file, protocol::Request request,
                           const std::stop_token& stop, const std::string& tag_request) {
  // A worker that died while idle says nothing about the next file.
  if (!process_ || process_->HasEnded()) Start(stop);

  const std::string path = file.empty() ? file : fs::absolute(file);
  request.patience_seconds = std::chrono::ceil<std::chrono::seconds>(options_.patience).count();
  request.path_size = std::ssize(path);
  request.tag_request_size = std::ssize(tag_request);
  const std::string message =
      std::string(reinterpret_cast<const char*>(&request), sizeof request) + path + tag_request;
  const auto cpu_before = process_->CpuTime();
  const Deadline deadline = Clock::now() + options_.patience;
  process_->Send(message);

  const auto receive = [&](void* data, std::size_t size) {
    const Outcome outcome = Receive(data, size, deadline, stop);
    if (outcome == Outcome::kReceived) return;
    if (outcome == Outcome::kClosed) throw DeathError(file, process_->Kill());
    const bool was_busy = process_->CpuTime() - cpu_before > options_.patience / 20;
    process_->Kill();
    if (was_busy) throw DecodeError(file, Kind::kBadFile, "Decoding it took too long.");
    throw DecodeError(file, Kind::kReadError, "Reading it took too long.");
  };
  Answer answer;
  receive(&answer.reply, sizeof answer.reply);
  answer.text.resize(answer.reply.text_size);
  receive(answer.text.data(), answer.text.size());
  if (answer.reply.status > protocol::Status::kNeedsMemory) {
    throw DecodeError(file, KindOf(answer.reply.status), answer.text);
  }
  if (answer.reply.width > 0) {
    answer.pixels.create(answer.reply.height, answer.reply.width);
    receive(answer.pixels.data, answer.pixels.total() * answer.pixels.elemSize());
  }
  return answer;
}

}  // namespace akin
