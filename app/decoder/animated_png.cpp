#include "app/decoder/animated_png.h"

#include <zlib.h>

#include <climits>
#include <string>

#include "app/decoder/boxes.h"

namespace akin::decoder {
namespace {

using vips::VImage;

constexpr std::size_t kPngSignatureSize = 8;

// A chunk is a size, a type, its content and a checksum.
struct Chunk {
  std::string_view type;
  std::string_view content;
};

// Its type is empty at the end.
Chunk TakeChunk(std::string_view& rest) {
  const std::uint64_t size = BigEndian(rest, 0, 4);
  if (size + 12 > rest.size()) return {};
  const Chunk chunk = {rest.substr(4, 4), rest.substr(8, size)};
  rest.remove_prefix(size + 12);
  return chunk;
}

std::string MakeChunk(std::string_view type, std::string_view content) {
  const std::string body = std::string(type).append(content);
  const uLong checksum = crc32_z(0, reinterpret_cast<const Bytef*>(body.data()), body.size());
  return BigEndianBytes(content.size(), 4) + body + BigEndianBytes(checksum, 4);
}

struct PngFrame {
  std::string_view control;  // The fcTL chunk: number, size, place, delay, disposal and blending.
  std::string data;
};

// Draws frames one after the other.
class PngCanvas {
 public:
  PngCanvas(std::string_view signature, std::string_view header)
      : signature_(signature),
        header_(header),
        next_(Clear(Number(header, 0), Number(header, 4))) {}

  void AddPalette(const Chunk& chunk) { palette_ += MakeChunk(chunk.type, chunk.content); }

  VImage Draw(const PngFrame& frame) {
    const int width = Number(frame.control, 4);
    const int height = Number(frame.control, 8);
    const int x = Number(frame.control, 12);
    const int y = Number(frame.control, 16);
    const VImage behind = next_.crop(x, y, width, height);  // Throws if it lies outside.
    const std::string png =
        std::string(signature_) +
        MakeChunk("IHDR", std::string(frame.control.substr(4, 8)).append(header_.substr(8))) +
        palette_ + MakeChunk("IDAT", frame.data) + MakeChunk("IEND", "");
    VImage part =
        VImage::new_from_buffer(png.data(), png.size(), "").colourspace(VIPS_INTERPRETATION_sRGB);
    if (!part.has_alpha()) part = part.bandjoin(255);
    if (BigEndian(frame.control, 25, 1) == 1) part = behind.composite2(part, VIPS_BLEND_MODE_OVER);
    VImage shown = next_.insert(part, x, y).copy_memory();
    const std::uint64_t disposal = BigEndian(frame.control, 24, 1);  // Keep, clear or restore.
    if (disposal == 0) next_ = shown;
    if (disposal == 1) next_ = shown.insert(Clear(width, height), x, y).copy_memory();
    return shown;
  }

 private:
  static int Number(std::string_view bytes, std::size_t at) {
    return static_cast<int>(BigEndian(bytes, at, 4) & INT_MAX);
  }

  static VImage Clear(int width, int height) {
    return VImage::black(width, height, VImage::option()->set("bands", 4))
        .copy(VImage::option()->set("interpretation", VIPS_INTERPRETATION_sRGB));
  }

  std::string_view signature_;
  std::string_view header_;
  std::string palette_;
  VImage next_;  // What the next frame is drawn on.
};

}  // namespace

int PngFrameCount(std::string_view png) {
  std::string_view rest = png.substr(kPngSignatureSize);
  for (Chunk chunk = TakeChunk(rest); !chunk.type.empty() && chunk.type != "IDAT";
       chunk = TakeChunk(rest)) {
    if (chunk.type == "acTL") return static_cast<int>(BigEndian(chunk.content, 0, 4) & INT_MAX);
  }
  return 0;
}

VImage LoadPngFrame(std::string_view png, int frame) {
  std::string_view rest = png.substr(kPngSignatureSize);
  PngCanvas canvas(png.substr(0, kPngSignatureSize), TakeChunk(rest).content);
  PngFrame current;
  for (Chunk chunk = TakeChunk(rest); !chunk.type.empty(); chunk = TakeChunk(rest)) {
    if (chunk.type == "PLTE" || chunk.type == "tRNS") canvas.AddPalette(chunk);
    if (chunk.type == "IDAT") current.data += chunk.content;
    if (chunk.type == "fdAT" && chunk.content.size() > 4) current.data += chunk.content.substr(4);
    if (chunk.type != "fcTL" && chunk.type != "IEND") continue;
    if (!current.control.empty()) {
      VImage shown = canvas.Draw(current);
      if (frame-- == 0) return shown;
    }
    current = {chunk.content};
  }
  throw vips::VError("a frame is missing");
}

}  // namespace akin::decoder
