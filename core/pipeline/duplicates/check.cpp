#include "core/pipeline/duplicates/check.h"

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

constexpr std::size_t kCheckBatch = 256;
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

  // Works on a batch in parallel, and then saves its results in one transaction.
  template <typename Item, typename Work, typename Save>
  void InBatches(const std::vector<Item>& items, const Work& work, const Save& save) {
    for (std::size_t begin = 0; begin < items.size(); begin += kCheckBatch) {
      std::vector<std::invoke_result_t<Work, Item>> results(
          std::min(kCheckBatch, items.size() - begin));
      job_.Report(Stage::kComparing, begin, items.size());
      {
        const ReadTransaction snapshot(collection_);  // Or each query would lock the file anew.
        ParallelFor(results.size(), [&](std::size_t i) {
          job_.ThrowIfCancelled();
          results[i] = work(items[begin + i]);
        });
      }
      WriteTransaction transaction(collection_);
      for (std::size_t i = 0; i < results.size(); ++i) save(items[begin + i], results[i]);
      transaction.Commit();
    }
  }

  std::optional<ComparedPicture> Load(ContentId content, int side = kVerifyingSide) {
    const std::vector<Picture> pictures = PicturesWith(collection_, content);
    if (pictures.empty()) return std::nullopt;
    return LoadForComparing(collection_, pictures[0], [this, side](const auto& file) {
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
        [&](PictureId picture) -> Described {
          const Bytes jpeg = LoadThumbnail(collection_, picture);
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
        unchecked, [&](ContentId content) { return FindPairs(search, content); },
        [&](const ContentId& content, const std::vector<ContentPair>& pairs) {
          for (const ContentPair& pair : pairs) SavePair(collection_, pair);
          MarkChecked(collection_, {&content, 1});
          changed_ = true;
        });
  }

  std::vector<ContentPair> FindPairs(const KeypointSearch& search, ContentId content) {
    std::vector<ContentPair> pairs;
    std::optional<ComparedPicture> picture;
    const auto verify = [&](ContentId candidate, const PixelMap& map) {
      const std::pair<ContentId, ContentId> key = std::minmax(content, candidate);
      if (const std::optional<bool> known = Outcome(key)) return *known;
      if (!picture) picture = Load(content);
      const std::optional<ComparedPicture> other = Load(candidate);
      if (!picture || !other) return false;
      const std::optional<Verdict> verdict = Verify(*picture, *other, map);
      if (verdict != Verdict{}) pairs.push_back({content, candidate, verdict});
      const std::scoped_lock lock(mutex_);
      return outcomes_[key] = verdict && verdict != Verdict{};
    };
    search.VerifyLikeliest(LoadCopySignature(collection_, content).value(), content, verify);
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
        [&](const ContentPair& pair) -> std::optional<Verdict> {
          const std::optional<ComparedPicture> first = Load(pair.first);
          const std::optional<ComparedPicture> second = Load(pair.second);
          const std::optional<Alignment> alignment =
              Align(LoadCopySignature(collection_, pair.first).value(),
                    LoadCopySignature(collection_, pair.second).value());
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
        [&](ContentId content) -> std::optional<float> {
          const std::optional<ComparedPicture> frame = Load(content, kSharpnessSide);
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
