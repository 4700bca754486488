#include "core/models/part_file.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <openssl/sha.h>
#include <xxhash.h>

#include <array>
#include <cstring>

#include "core/models/installation.h"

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
    MappedFile::Release(block);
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
                   Checksum checksum) {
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
  if (size != part.bytes) throw wrong(fmt::format("it has {} bytes, not {}", size, part.bytes));
  try {
    mapping_ = MappedFile(file);
  } catch (const std::system_error& error) {
    throw unreadable(error.code().message());
  }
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

}  // namespace akin
