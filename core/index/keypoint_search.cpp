#include "core/index/keypoint_search.h"

#include <algorithm>
#include <chrono>
#include <cstring>
#include <map>
#include <system_error>

#include "core/image/copies/overlap.h"
#include "core/image/thumbnail.h"
#include "core/platform/checksum_file.h"
#include "core/store/descriptions.h"
#include "core/store/erasure.h"
#include "core/store/query.h"

namespace akin {
namespace {

constexpr std::size_t kMostContentsOutsideFile = 1500;
constexpr std::size_t kMostCandidates = 48;
constexpr int kMostUnalignedInARow = 6;
constexpr int kMostRejections = 4;

std::filesystem::path KeypointFilePath(const Collection& collection) {
  return CacheFiles(collection.File()).keypoints;
}

// The file is a stamp, which the collection also holds, and then the words of a KeypointIndex.
struct KeypointFile {
  MappedFile mapping;
  std::optional<KeypointIndex> index;  // None if the file is missing or belongs to another state.
  ContentId last_content = 0;
};

KeypointFile OpenKeypointFile(const Collection& collection) {
  Query row(collection, "SELECT stamp, last_content FROM keypoint_file");
  if (!row.Next()) return {};
  const std::int64_t stamp = row.Integer(0);
  try {
    const MappedFile mapping(KeypointFilePath(collection));
    if (!MatchesChecksum(KeypointFilePath(collection), mapping, 0)) return {};
    const std::string_view bytes = mapping.Content();
    if (bytes.size() < sizeof stamp || std::memcmp(bytes.data(), &stamp, sizeof stamp) != 0) {
      return {};
    }
    const std::span words(reinterpret_cast<const std::uint32_t*>(bytes.data() + sizeof stamp),
                          (bytes.size() - sizeof stamp) / sizeof(std::uint32_t));
    return {mapping, KeypointIndex(words), row.Integer(1)};
  } catch (const std::runtime_error&) {
    return {};
  }
}

// Also raises `last` to the last content that it holds.
std::vector<std::uint32_t> IndexContentsAfter(const Collection& collection, ContentId& last) {
  const ReadTransaction snapshot(collection);
  const ContentId after = last;
  return KeypointIndex::Build(CountContentsAfter(collection, after), [&](const auto& visit) {
    ForEachCopySignature(collection, after, [&](ContentId content, const CopySignature& signature) {
      last = std::max(last, content);
      visit(content, signature);
    });
  });
}

}  // namespace

KeypointSearch::KeypointSearch(const Collection& collection) {
  KeypointFile file = OpenKeypointFile(collection);
  file_ = file.mapping;
  if (file.index) indexes_.push_back(*file.index);
  if (CountContentsAfter(collection, file.last_content) == 0) return;
  newest_ = IndexContentsAfter(collection, file.last_content);
  indexes_.emplace_back(newest_);
}

void KeypointSearch::VerifyLikeliest(
    const Collection& collection, const CopySignature& signature, std::optional<ContentId> itself,
    const std::function<bool(ContentId, const PixelMap&)>& verify) const {
  std::vector<std::pair<ContentId, Alignment>> aligned;
  for (const KeypointIndex& index : indexes_) {
    int unaligned = 0;
    for (const ContentId content : index.Candidates(signature, kMostCandidates)) {
      if (content == itself) continue;
      const std::optional<CopySignature> other = LoadCopySignature(collection, content);
      if (!other) continue;
      const std::optional<Alignment> alignment = Align(signature, *other);
      if (alignment) aligned.emplace_back(content, *alignment);
      unaligned = alignment ? 0 : unaligned + 1;
      if (unaligned == kMostUnalignedInARow) break;
    }
  }
  std::ranges::stable_sort(aligned, std::greater(),
                           [](const auto& entry) { return entry.second.agreement; });
  // Rejections count by scale, since look-alikes align at one and a photo within them at another.
  std::map<long, int> rejections;
  for (const auto& [content, alignment] : aligned) {
    int& rejected = rejections[std::lround(2 * std::log2(ScaleOf(alignment.map)))];
    if (rejected < kMostRejections && !verify(content, alignment.map)) ++rejected;
  }
}

void RefreshKeypointFile(Collection& collection) {
  if (CountContentsAfter(collection, OpenKeypointFile(collection).last_content) <=
      kMostContentsOutsideFile) {
    return;
  }
  ContentId last = 0;
  const std::vector<std::uint32_t> words = IndexContentsAfter(collection, last);
  const std::int64_t stamp = std::chrono::system_clock::now().time_since_epoch().count();
  const std::filesystem::path path = KeypointFilePath(collection);
  std::error_code ignored;
  std::filesystem::remove(path, ignored);  // Those who have the old file mapped keep it.
  try {
    OutputFile file = OutputFile::CreatePrivate(path);
    file.WriteAt(0, &stamp, sizeof stamp);
    file.WriteAt(sizeof stamp, words.data(), std::span(words).size_bytes());
    file.Sync();
    WriteChecksum(path, file.Map());
  } catch (const std::system_error&) {  // The disk is full. Searches then index in memory.
    std::filesystem::remove(path, ignored);
    return;
  }
  Execute(collection, "REPLACE INTO keypoint_file (rowid, stamp, last_content) VALUES (1, ?, ?)",
          stamp, last);
}

std::function<cv::Mat3b()> ReadOnce(OriginalReader read, std::filesystem::path file,
                                    FileState state) {
  return [read = std::move(read), file = std::move(file), state,
          pixels = std::optional<cv::Mat3b>()]() mutable {
    if (pixels) return *pixels;
    try {
      const DecodedPicture original = read(file);
      return pixels.emplace(IsUnchanged(file, state) ? original.pixels : cv::Mat3b());
    } catch (const DecodeError&) {
      return pixels.emplace();
    }
  };
}

std::optional<ComparedPicture> LoadForComparing(const Collection& collection,
                                                const Picture& picture, OriginalReader read) {
  const Bytes thumbnail = LoadThumbnail(collection, picture.id);
  if (thumbnail.empty()) return std::nullopt;
  ComparedPicture compared{.thumbnail = DecodeThumbnail(thumbnail),
                           .size = {picture.width, picture.height}};
  if (picture.HasTimeOfDay()) compared.taken = picture.taken;
  if (!picture.offline) {
    compared.read_original = ReadOnce(std::move(read), picture.path, picture.State());
  }
  return compared;
}

}  // namespace akin
