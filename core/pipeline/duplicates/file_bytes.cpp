#include "core/pipeline/duplicates/file_bytes.h"

#include <fstream>

namespace akin {
namespace {

class ChunkReader {
 public:
  explicit ChunkReader(const std::filesystem::path& file) : input_(file, std::ios::binary) {}

  // Empty at the end, and after an error.
  std::string_view Next() {
    input_.read(buffer_.data(), std::ssize(buffer_));
    return {buffer_.data(), static_cast<std::size_t>(input_.gcount())};
  }

  bool ReadAll() const { return input_.eof() && !input_.bad(); }

 private:
  std::ifstream input_;
  std::string buffer_ = std::string(1 << 18, '\0');
};

}  // namespace

bool HaveSameBytes(const std::filesystem::path& first, const std::filesystem::path& second) {
  ChunkReader a(first);
  ChunkReader b(second);
  while (true) {
    const std::string_view chunk = a.Next();
    if (chunk != b.Next()) return false;
    if (chunk.empty()) return a.ReadAll() && b.ReadAll();
  }
}

}  // namespace akin
