// The worker behind core/image/decoder.h. It answers requests until its socket closes.

#include <malloc.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <unistd.h>

#include "app/decoder/formats.h"

namespace akin::decoder {
namespace {

using protocol::Status;

bool Receive(void* data, std::size_t size) {
  return size == 0 || recv(STDIN_FILENO, data, size, MSG_WAITALL) == static_cast<ssize_t>(size);
}

void Send(const protocol::Reply& reply, void* tail, std::size_t tail_size) {
  protocol::Reply head = reply;
  std::array<iovec, 2> parts = {{{&head, sizeof head}, {tail, tail_size}}};
  const msghdr message{.msg_iov = parts.data(), .msg_iovlen = parts.size()};
  if (sendmsg(STDIN_FILENO, &message, 0) != static_cast<ssize_t>(sizeof head + tail_size)) _exit(1);
}

// A failed read is the cause of whatever else went wrong, and spoils what seemed to go right.
Picture DecodeUnlessReadFails(const Input& input, const Task& task) {
  try {
    Picture picture = Decode(input, task);
    input.ThrowIfReadFailed();
    return picture;
  } catch (const std::exception& error) {
    input.ThrowIfReadFailed();
    throw Damaged(error.what());
  } catch (const Failure&) {
    input.ThrowIfReadFailed();
    throw;
  }
}

void Answer(const std::string& path, const Task& task) {
  try {
    const Input input(path);
    Picture picture = task.longest_side > 0 ? DecodeUnlessReadFails(input, task) : Picture();
    Send({.orientation = picture.orientation,
          .full_width = picture.full.width,
          .full_height = picture.full.height,
          .width = picture.size.width,
          .height = picture.size.height,
          .taken = picture.taken,
          .file_hash = input.Hash()},
         picture.pixels.data(), picture.pixels.size());
  } catch (Failure& failure) {
    Send({.status = failure.status,
          .memory_needed = failure.memory_needed,
          .reason_size = std::ssize(failure.reason)},
         failure.reason.data(), failure.reason.size());
  }
}

void Serve() {
  const rlimit no_core_files = {0, 0};  // They would hold private pictures.
  setrlimit(RLIMIT_CORE, &no_core_files);
  // Small buffers are reused without faults, and large ones go back to the system at once.
  mallopt(M_MMAP_THRESHOLD, 4 << 20);
  mallopt(M_TRIM_THRESHOLD, 8 << 20);
  send(STDIN_FILENO, protocol::kGreeting.data(), protocol::kGreeting.size(), 0);
  for (protocol::Request request; Receive(&request, sizeof request);) {
    std::string path(request.path_size, '\0');
    if (!Receive(path.data(), path.size())) return;
    alarm(2 * request.patience_seconds + 10);  // Ends a hang even if the client has gone.
    Answer(path, {request.longest_side, request.allowance});
    alarm(0);
    if (request.allowance > protocol::kUsualAllowance) malloc_trim(0);
  }
}

}  // namespace
}  // namespace akin::decoder

int main() {
  try {
    akin::decoder::Serve();
    return 0;
  } catch (...) {
    return 1;
  }
}
