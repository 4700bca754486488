#include "core/learned/weights.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <openssl/sha.h>

#include <array>
#include <cstring>
#include <fstream>
#include <nlohmann/json.hpp>

#include "core/learned/model.h"

namespace akin {
namespace {

std::string Sha256(const Bytes& content) {
  std::array<unsigned char, SHA256_DIGEST_LENGTH> digest{};
  SHA256(content.data(), content.size(), digest.data());
  return fmt::format("{:02x}", fmt::join(digest, ""));
}

}  // namespace

Weights::Weights(const std::filesystem::path& file) {
  const auto unreadable = [&](const std::string& reason) {
    return Error(fmt::format("Cannot read {}: {}.", file.string(), reason));
  };
  const auto wrong = [&](const std::string& reason) {
    return WrongWeights(fmt::format("{} is damaged, or is another model than {}: {}.",
                                    file.string(), kModel.name, reason));
  };
  std::error_code failure;
  const std::uintmax_t size = std::filesystem::file_size(file, failure);
  if (failure) throw unreadable(failure.message());
  if (size != kModel.bytes) throw wrong(fmt::format("it has {} bytes, not {}", size, kModel.bytes));
  content_.resize(size);
  std::ifstream stream(file, std::ios::binary);
  if (!stream.read(reinterpret_cast<char*>(content_.data()), std::ssize(content_))) {
    throw unreadable(std::strerror(errno));
  }
  if (Sha256(content_) != kModel.sha256) throw wrong("its checksum differs");
}

Weights Weights::Installed() {
  try {
    return Weights(ModelFile());
  } catch (const WrongWeights& error) {
    throw WrongWeights(
        fmt::format("{} Install the image model again, or remove it.", error.what()));
  }
}

// The file holds the header's length, a JSON header, and the tensors' float32 values. The checksum
// vouches for all of it.
Tensors Weights::Parse() const {
  std::uint64_t header_size = 0;
  std::memcpy(&header_size, content_.data(), sizeof header_size);
  const std::uint8_t* header = content_.data() + sizeof header_size;
  const std::uint8_t* data = header + header_size;
  nlohmann::json entries = nlohmann::json::parse(header, data);
  entries.erase("__metadata__");
  Tensors tensors;
  for (const auto& [name, entry] : entries.items()) {
    const auto [begin, end] = entry.at("data_offsets").get<std::array<std::size_t, 2>>();
    tensors[name] = {reinterpret_cast<const float*>(data + begin), (end - begin) / sizeof(float)};
  }
  return tensors;
}

}  // namespace akin
