#include "core/platform/checksum_file.h"

#include <xxhash.h>

#include <fstream>

#include "core/platform/directory.h"

namespace akin {
namespace {

struct Checksum {
  std::uint64_t hash = 0;
  FileState state;
};

std::filesystem::path ChecksumPath(std::filesystem::path path) { return path += ".sum"; }

std::uint64_t HashInParts(std::string_view content) {
  constexpr std::size_t kPart = 16 << 20;
  std::uint64_t hash = 0;
  for (std::size_t start = 0; start < content.size(); start += kPart) {
    const std::string_view part = content.substr(start, kPart);
    hash = XXH3_64bits_withSeed(part.data(), part.size(), hash);
    if (content.size() > kPart) MappedFile::Release(part);
  }
  return hash;
}

FileState StateOf(const std::filesystem::path& path) {
  return StatusOf(path).value_or(FileStatus()).state;
}

void StoreChecksum(const std::filesystem::path& path, const Checksum& checksum) {
  try {
    // Readers must never see half of it.
    const std::filesystem::path draft = ChecksumPath(path) += ".new";
    std::filesystem::remove(draft);
    OutputFile::CreatePrivate(draft).WriteAt(0, &checksum, sizeof checksum);
    std::filesystem::rename(draft, ChecksumPath(path));
  } catch (const std::system_error&) {
    return;  // The cache is then written anew.
  }
}

}  // namespace

void WriteChecksum(const std::filesystem::path& path, const MappedFile& file) {
  StoreChecksum(path, {HashInParts(file.Content()), StateOf(path)});
}

bool MatchesChecksum(const std::filesystem::path& path, const MappedFile& file,
                     std::size_t most_bytes_read) {
  Checksum stored;
  std::ifstream input(ChecksumPath(path), std::ios::binary);
  if (!input.read(reinterpret_cast<char*>(&stored), sizeof stored)) return false;
  const FileState state = StateOf(path);
  const bool untouched = state.Matches(stored.state);
  if (untouched && file.Content().size() > most_bytes_read) return true;
  if (HashInParts(file.Content()) != stored.hash) return false;
  if (!untouched) StoreChecksum(path, {stored.hash, state});
  return true;
}

void RemoveWithChecksum(const std::filesystem::path& path) {
  std::error_code ignored;
  std::filesystem::remove(ChecksumPath(path), ignored);
  std::filesystem::remove(path, ignored);
}

}  // namespace akin
