#include "core/models/part_file.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <openssl/sha.h>
#include <sys/mman.h>
#include <xxhash.h>

#include <array>
#include <cstring>
#include <nlohmann/json.hpp>

#include "core/models/model.h"
#include "core/platform/descriptor.h"

namespace akin {
namespace {

// Lets go of each block of the mapping once it is read, so that the file is never resident whole.
std::uint64_t Xxh3(std::string_view mapped) {
  constexpr std::size_t kBlock = 8 << 20;
  const std::unique_ptr<XXH3_state_t, decltype(&XXH3_freeState)> state(XXH3_createState(),
                                                                       XXH3_freeState);
  XXH3_64bits_reset(state.get());
  for (std::size_t begin = 0; begin < mapped.size(); begin += kBlock) {
    const std::string_view block = mapped.substr(begin, kBlock);
    XXH3_64bits_update(state.get(), block.data(), block.size());
    madvise(const_cast<char*>(block.data()), block.size(), MADV_DONTNEED);
  }
  return XXH3_64bits_digest(state.get());
}

bool ChecksumAgrees(std::string_view content, const ModelPart& part, Checksum checksum) {
  if (checksum == Checksum::kXxh3) return Xxh3(content) == part.xxh3;
  std::array<unsigned char, SHA256_DIGEST_LENGTH> digest{};
  SHA256(reinterpret_cast<const unsigned char*>(content.data()), content.size(), digest.data());
  return fmt::format("{:02x}", fmt::join(digest, "")) == part.sha256;
}

}  // namespace

PartFile::PartFile(const std::filesystem::path& file, const ModelInfo& model, const ModelPart& part,
                   Checksum checksum)
    : size_(part.bytes) {
  const auto unreadable = [&](const std::string& reason) {
    return Error(fmt::format("Cannot read {}: {}.", file.string(), reason));
  };
  const auto wrong = [&](const std::string& reason) {
    return WrongPart(fmt::format("{} is damaged, or is of another model than {}: {}.",
                                 file.string(), model.name, reason));
  };
  std::error_code failure;
  const std::uintmax_t size = std::filesystem::file_size(file, failure);
  if (failure) throw unreadable(failure.message());
  if (size != size_) throw wrong(fmt::format("it has {} bytes, not {}", size, size_));
  const Descriptor input(open(file.c_str(), O_RDONLY | O_CLOEXEC));
  if (!input) throw unreadable(std::strerror(errno));
  void* start = mmap(nullptr, size, PROT_READ, MAP_PRIVATE, input.Number(), 0);
  if (start == MAP_FAILED) throw unreadable(std::strerror(errno));
  mapping_.reset(start, [size](void* mapped) { munmap(mapped, size); });
  if (!ChecksumAgrees(Content(), part, checksum)) throw wrong("its checksum differs");
}

PartFile PartFile::Installed(const ModelInfo& model, const ModelPart& part) {
  try {
    return {ModelFile(model).replace_filename(part.name), model, part, Checksum::kXxh3};
  } catch (const Error& error) {
    throw Error(
        fmt::format("{} Install the {} model again, or remove it.", error.what(), model.key));
  }
}

// The file holds the header's length, a JSON header, and the tensors' float32 values. The checksum
// vouches for all of it.
Tensors PartFile::ParseSafetensors() const {
  std::uint64_t header_size = 0;
  std::memcpy(&header_size, Content().data(), sizeof header_size);
  const char* header = Content().data() + sizeof header_size;
  const char* data = header + header_size;
  nlohmann::json entries = nlohmann::json::parse(header, data);
  entries.erase("__metadata__");
  Tensors tensors{.owner = mapping_};
  for (const auto& [name, entry] : entries.items()) {
    const auto [begin, end] = entry.at("data_offsets").get<std::array<std::size_t, 2>>();
    tensors.by_name[name] = {reinterpret_cast<const float*>(data + begin),
                             (end - begin) / sizeof(float)};
  }
  return tensors;
}

}  // namespace akin
