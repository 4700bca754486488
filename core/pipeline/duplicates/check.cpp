#include "core/pipeline/duplicates/check.h"

#include <atomic>
#include <map>
#include <mutex>

#include "core/base/parallel.h"
#include "core/image/thumbnail.h"
#include "core/index/keypoint_search.h"
#include "core/pipeline/decoder_pool.h"
#include "core/store/descriptions.h"
#include "core/store/paths.h"

namespace akin {
namespace {

constexpr std::size_t kCheckBatch = 512;
constexpr int kSharpnessSide = 1024;

class DuplicateCheck {
 public:
  DuplicateCheck(Collection& collection, const IndexOptions& options, const Job& job)
      : collection_(collection), job_(job), decoders_(options, FoldersOf(collection), job) {}

  bool Run() {
    changed_ = DropUnusedContents(collection_);
    DescribeNewContents();
    RefreshKeypointFile(collection_);
    CompareNewContents();
    RetryWaitingPairs();
    MeasureBurstFrames();
    return changed_;
  }

 private:
  static std::vector<std::filesystem::path> FoldersOf(const Collection& collection) {
    const Coverage coverage(collection);
    return {coverage.folders.begin(), coverage.folders.end()};
  }

  // Works on a batch in parallel, and then saves its results in one transaction. Threads that share
  // a connection wait for each other, so each reads through its own.
  template <typename Item, typename Work, typename Save>
  void InBatches(const std::vector<Item>& items, const Work& work, const Save& save) {
    while (readers_.size() < std::min<std::size_t>(items.size(), ThreadCount())) {
      readers_.emplace_back(collection_.File());
    }
    for (std::size_t begin = 0; begin < items.size(); begin += kCheckBatch) {
      std::vector<std::invoke_result_t<Work, const Collection&, Item>> results(
          std::min(kCheckBatch, items.size() - begin));
      job_.Report(Stage::kComparing, begin, items.size());
      std::atomic<std::size_t> next = 0;
      ParallelFor(readers_.size(), [&](std::size_t thread) {
        const Collection& reader = readers_[thread];
        const ReadTransaction snapshot(reader);  // Or each query would lock the file anew.
        for (std::size_t i = next++; i < results.size(); i = next++) {
          job_.ThrowIfCancelled();
          results[i] = work(reader, items[begin + i]);
        }
      });
      WriteTransaction transaction(collection_);
      for (std::size_t i = 0; i < results.size(); ++i) save(items[begin + i], results[i]);
      transaction.Commit();
    }
  }

  std::optional<ComparedPicture> Load(const Collection& reader, ContentId content,
                                      int side = kVerifyingSide) {
    const std::vector<Picture> pictures = PicturesWith(reader, content);
    if (pictures.empty()) return std::nullopt;
    return LoadForComparing(reader, pictures[0], [this, side](const auto& file) {
      DecodedPicture original;
      decoders_.Read(file,
                     [&](Decoder& with) { original = with.DecodePixels(file, side, job_.stop); });
      return original;
    });
  }

  void DescribeNewContents() {
    using Described = std::optional<std::pair<CopySignature, float>>;
    InBatches(
        PicturesWithNewContent(collection_),
        [&](const Collection& reader, PictureId picture) -> Described {
          const Bytes jpeg = LoadThumbnail(reader, picture);
          if (jpeg.empty()) return std::nullopt;
          const cv::Mat3b thumbnail = DecodeThumbnail(jpeg);
          return std::pair(ComputeCopySignature(thumbnail), Sharpness(thumbnail));
        },
        [&](PictureId picture, const Described& described) {
          if (described) AddContent(collection_, picture, described->first, described->second);
        });
  }

  void CompareNewContents() {
    const std::vector<ContentId> unchecked = UncheckedContents(collection_);
    if (unchecked.empty()) return;
    const KeypointSearch search(collection_);
    InBatches(
        unchecked,
        [&](const Collection& reader, ContentId content) {
          return FindPairs(reader, search, content);
        },
        [&](const ContentId& content, const std::vector<ContentPair>& pairs) {
          for (const ContentPair& pair : pairs) SavePair(collection_, pair);
          MarkChecked(collection_, {&content, 1});
          changed_ = true;
        });
  }

  std::vector<ContentPair> FindPairs(const Collection& reader, const KeypointSearch& search,
                                     ContentId content) {
    std::vector<ContentPair> pairs;
    std::optional<ComparedPicture> picture;
    const auto verify = [&](ContentId candidate, const PixelMap& map) {
      const std::pair<ContentId, ContentId> key = std::minmax(content, candidate);
      if (const std::optional<bool> known = Outcome(key)) return *known;
      if (!picture) picture = Load(reader, content);
      const std::optional<ComparedPicture> other = Load(reader, candidate);
      if (!picture || !other) return false;
      const std::optional<Verdict> verdict = Verify(*picture, *other, map);
      if (verdict != Verdict{}) pairs.push_back({content, candidate, verdict});
      const std::scoped_lock lock(mutex_);
      return outcomes_[key] = verdict && verdict != Verdict{};
    };
    search.VerifyLikeliest(reader, LoadCopySignature(reader, content).value(), content, verify);
    return pairs;
  }

  std::optional<bool> Outcome(std::pair<ContentId, ContentId> key) {
    const std::scoped_lock lock(mutex_);
    const auto known = outcomes_.find(key);
    return known == outcomes_.end() ? std::nullopt : std::optional(known->second);
  }

  void RetryWaitingPairs() {
    InBatches(
        WaitingPairs(collection_),
        [&](const Collection& reader, const ContentPair& pair) -> std::optional<Verdict> {
          const std::optional<ComparedPicture> first = Load(reader, pair.first);
          const std::optional<ComparedPicture> second = Load(reader, pair.second);
          const std::optional<Alignment> alignment =
              Align(LoadCopySignature(reader, pair.first).value(),
                    LoadCopySignature(reader, pair.second).value());
          return first && second && alignment ? Verify(*first, *second, alignment->map) : Verdict{};
        },
        [&](const ContentPair& pair, std::optional<Verdict> verdict) {
          SavePair(collection_, {pair.first, pair.second, verdict});
          changed_ |= verdict.has_value();
        });
  }

  void MeasureBurstFrames() {
    InBatches(
        BurstFramesToMeasure(collection_),
        [&](const Collection& reader, ContentId content) -> std::optional<float> {
          const std::optional<ComparedPicture> frame = Load(reader, content, kSharpnessSide);
          const cv::Mat3b pixels =
              frame && frame->read_original ? frame->read_original() : cv::Mat3b();
          return pixels.empty() ? std::nullopt : std::optional(Sharpness(pixels));
        },
        [&](ContentId content, std::optional<float> sharpness) {
          if (sharpness) SaveOriginalSharpness(collection_, content, *sharpness);
          changed_ |= sharpness.has_value();
        });
  }

  Collection& collection_;
  std::vector<Collection> readers_;
  const Job& job_;
  DecoderPool decoders_;
  bool changed_ = false;

  std::mutex mutex_;
  // Whether each pair tried in this run was alike, since both of its pictures will propose it.
  std::map<std::pair<ContentId, ContentId>, bool> outcomes_;
};

}  // namespace

bool CheckForDuplicates(Collection& collection, const IndexOptions& options, const Job& job) {
  return DuplicateCheck(collection, options, job).Run();
}

}  // namespace akin
