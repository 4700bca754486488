#include "core/image/decoder.h"

#include <opencv2/core.hpp>
#include <opencv2/imgproc.hpp>

#include "core/image/memory_permit.h"
#include "core/image/metadata_json.h"
#include "core/image/thumbnail.h"
#include "core/image/worker.h"

namespace akin {
namespace {

// EXIF orientations 5 to 8 are 1 to 4 with rows and columns exchanged.
cv::Mat3b TurnUpright(cv::Mat3b pixels, int orientation) {
  if (orientation > 4) pixels = pixels.t();
  constexpr std::array<int, 3> kFlips = {1, -1, 0};  // Left to right, both ways, top to bottom.
  if (const int flip = (orientation - 1) % 4; flip > 0) cv::flip(pixels, pixels, kFlips[flip - 1]);
  return pixels;
}

// The shape comes from the original, so it does not depend on how far the worker has shrunk it.
cv::Mat3b Fit(const cv::Mat3b& pixels, cv::Size original, int longest_side) {
  if (std::max(pixels.cols, pixels.rows) <= longest_side) return pixels;
  const double scale =
      static_cast<double>(longest_side) / std::max(original.width, original.height);
  const cv::Size size(std::max(1, cvRound(original.width * scale)),
                      std::max(1, cvRound(original.height * scale)));
  cv::Mat3b fitted;
  cv::resize(pixels, fitted, size, 0, 0, cv::INTER_AREA);
  return fitted;
}

Metadata MetadataOf(const Worker::Answer& answer) {
  return answer.text.empty() ? Metadata() : nlohmann::json::parse(answer.text).get<Metadata>();
}

DecodedPicture Finish(const Worker::Answer& answer, int longest_side) {
  const protocol::Reply& reply = answer.reply;
  DecodedPicture picture{.size = {reply.full_width, reply.full_height},
                         .metadata = MetadataOf(answer),
                         .hashes = reply.hashes};
  picture.pixels = TurnUpright(Fit(answer.pixels, picture.size, longest_side), reply.orientation);
  if (reply.orientation > 4) std::swap(picture.size.width, picture.size.height);
  return picture;
}

DecodedPicture AskForPixels(Worker& worker, const std::filesystem::path& file, int longest_side,
                            protocol::Request request, const std::stop_token& stop) {
  longest_side = std::max(1, longest_side);
  request.longest_side = longest_side;
  for (request.allowance = protocol::kUsualAllowance;;) {
    const MemoryPermit permit(request.allowance, stop);
    const Worker::Answer answer = worker.Ask(file, request, stop);
    if (answer.reply.status == protocol::Status::kDone) return Finish(answer, longest_side);
    request.allowance = answer.reply.memory_needed;
  }
}

}  // namespace

Decoder::Decoder(DecoderOptions options) : worker_(std::make_unique<Worker>(std::move(options))) {}
Decoder::Decoder(Decoder&&) noexcept = default;
Decoder& Decoder::operator=(Decoder&&) noexcept = default;
Decoder::~Decoder() = default;

DecodedPicture Decoder::Decode(const std::filesystem::path& file, int longest_side,
                               const std::stop_token& stop) {
  return AskForPixels(*worker_, file, longest_side, {.wants_metadata = 1, .wants_hashes = 1}, stop);
}

DecodedPicture Decoder::DecodePixels(const std::filesystem::path& file, int longest_side,
                                     const std::stop_token& stop) {
  return AskForPixels(*worker_, file, longest_side, {}, stop);
}

Metadata Decoder::ReadMetadata(const std::filesystem::path& file, const std::stop_token& stop) {
  return MetadataOf(worker_->Ask(file, {.wants_metadata = 1}, stop));
}

FileHashes Decoder::Hashes(const std::filesystem::path& file, const std::stop_token& stop) {
  return worker_->Ask(file, {.wants_hashes = 1}, stop).reply.hashes;
}

Bytes Decoder::Thumbnail(const std::filesystem::path& file, const std::stop_token& stop) {
  return EncodeThumbnail(DecodePixels(file, kThumbnailSide, stop).pixels);
}

}  // namespace akin
