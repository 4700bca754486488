// The worker behind core/image/decoder.h. It answers requests until its socket closes.

#include <malloc.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <unistd.h>

#include "app/decoder/formats.h"
#include "app/decoder/metadata/compose.h"
#include "app/decoder/metadata/merge.h"
#include "core/image/metadata_json.h"

namespace akin::decoder {
namespace {

using protocol::Status;

bool Receive(void* data, std::size_t size) {
  return size == 0 || recv(STDIN_FILENO, data, size, MSG_WAITALL) == static_cast<ssize_t>(size);
}

struct Response {
  protocol::Reply reply;
  std::string text;
  std::vector<std::uint8_t> pixels;
};

void Send(Response response) {
  auto& [reply, text, pixels] = response;
  reply.text_size = std::ssize(text);
  std::array<iovec, 3> parts = {
      {{&reply, sizeof reply}, {text.data(), text.size()}, {pixels.data(), pixels.size()}}};
  const msghdr message{.msg_iov = parts.data(), .msg_iovlen = parts.size()};
  const auto size = static_cast<ssize_t>(sizeof reply + text.size() + pixels.size());
  if (sendmsg(STDIN_FILENO, &message, 0) != size) _exit(1);
}

Response ReadWhatIsAsked(const Input& input, const protocol::Request& request) {
  Response response;
  if (request.longest_side > 0 || request.wants_metadata) {
    const Format format = Sniff(input);
    const Tags tags = ReadTags(input, format);
    if (request.longest_side > 0) {
      Picture picture = Decode(input, format, tags.exif, {request.longest_side, request.allowance});
      response.reply = {.orientation = picture.orientation,
                        .full_width = picture.full.width,
                        .full_height = picture.full.height,
                        .width = picture.size.width,
                        .height = picture.size.height};
      response.pixels = std::move(picture.pixels);
    }
    const Metadata metadata = request.wants_metadata ? GatherMetadata(input, tags) : Metadata();
    if (metadata != Metadata()) response.text = nlohmann::json(metadata).dump();
  }
  if (request.wants_hashes) response.reply.hashes = input.Hashes();
  return response;
}

Response ComposeWhatIsAsked(const Input& input, std::string_view asked) {
  const std::size_t line = asked.find('\n');
  auto request = nlohmann::json::parse(asked.substr(0, line)).get<TagRequest>();
  request.content = asked.substr(line + 1);
  return {.text = ComposeTags(input, request)};
}

// A failed read is the cause of whatever else went wrong, and spoils what seemed to go right.
Response UnlessReadFails(const Input& input, const protocol::Request& request,
                         std::string_view tag_request) {
  try {
    Response response = tag_request.empty() ? ReadWhatIsAsked(input, request)
                                            : ComposeWhatIsAsked(input, tag_request);
    input.ThrowIfReadFailed();
    return response;
  } catch (const std::exception& error) {
    input.ThrowIfReadFailed();
    throw Damaged(error.what());
  } catch (const Failure&) {
    input.ThrowIfReadFailed();
    throw;
  }
}

Response Answer(const std::string& path, const protocol::Request& request,
                std::string_view tag_request) {
  try {
    return UnlessReadFails(Input(path), request, tag_request);
  } catch (const Failure& failure) {
    return {{.status = failure.status, .memory_needed = failure.memory_needed}, failure.reason};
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
    std::string tag_request(request.tag_request_size, '\0');
    if (!Receive(tag_request.data(), tag_request.size())) return;
    alarm(2 * request.patience_seconds + 10);  // Ends a hang even if the client has gone.
    Send(Answer(path, request, tag_request));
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
