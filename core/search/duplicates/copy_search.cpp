#include "core/search/duplicates/copy_search.h"

#include <algorithm>
#include <bit>

#include "core/image/thumbnail.h"
#include "core/store/descriptions.h"

namespace akin {
namespace {

constexpr std::size_t kRememberedExamples = 32;

bool IsSamePhoto(const std::optional<Verdict>& verdict) {
  return verdict && verdict->likeness >= Likeness::kEdit;
}

// Lower for a picture that is likelier to be the example's original.
auto OriginalityOrder(const Picture& picture, Differences differences) {
  const auto count = [&](unsigned bits) { return std::popcount(differences & bits); };
  return std::tuple(count(kCropped | kMarked | kFramed | kGrey),
                    -count(kUncropped | kUnmarked | kUnframed | kColoured),
                    count(kTurned | kMirrored | kRecoloured | kStretched),
                    -std::int64_t{picture.width} * picture.height, -picture.file_size,
                    picture.fingerprint);
}

}  // namespace

const CopyGraph& CopySearch::Graph() const {
  std::call_once(graph_loaded_, [&] { graph_ = std::make_unique<CopyGraph>(collection_); });
  return *graph_;
}

std::vector<VerifiedCopy> CopySearch::CopiesOfQuery(const SearchRequest& request,
                                                    const Job& job) const {
  if (request.method != Method::kAkin || !request.relevant.empty() || !request.irrelevant.empty()) {
    return {};
  }
  std::vector<std::pair<Picture, SamePhoto>> found;
  std::optional<std::set<FingerprintPair>> not_duplicates;
  for (Example example : request.query) {
    if (example.IsPart() || !example.words.empty()) continue;
    const std::optional<Picture> own =
        example.picture ? LoadPicture(collection_, *example.picture) : std::nullopt;
    std::optional<ContentId> content;
    if (own) example.origin = own->path;
    if (own && example.thumbnail.empty()) {
      content = CheckedContentOf(collection_, own->id);
      if (!content) example.thumbnail = LoadThumbnail(collection_, own->id);
    }
    for (const auto& [other, verdict] : content ? Recorded(*content) : Verified(example, job)) {
      for (Picture& picture : PicturesWith(collection_, other)) {
        if (picture.id == example.picture) continue;
        if (!not_duplicates) not_duplicates = LoadNotDuplicates(collection_);
        if (own && not_duplicates->contains(std::minmax(own->fingerprint, picture.fingerprint))) {
          continue;
        }
        found.emplace_back(std::move(picture), SamePhoto{example.origin, verdict.differences});
      }
    }
  }
  std::ranges::stable_sort(found, {}, [](const auto& entry) {
    return OriginalityOrder(entry.first, entry.second.differences);
  });
  std::vector<VerifiedCopy> copies;
  std::set<PictureId> listed;
  for (const auto& [picture, of] : found) {
    if (listed.insert(picture.id).second) copies.push_back({picture.id, of});
  }
  return copies;
}

CopySearch::Found CopySearch::Recorded(ContentId content) const {
  Found found = {{content, {Likeness::kCopy}}};
  for (const ContentPair& pair : PairsOf(collection_, content)) {
    if (IsSamePhoto(pair.verdict)) found.emplace_back(pair.second, *pair.verdict);
  }
  return found;
}

CopySearch::Found CopySearch::Verified(const Example& example, const Job& job) const {
  if (example.thumbnail.empty()) return {};
  const std::scoped_lock lock(mutex_);
  const auto known = std::ranges::find(recent_, example, &std::pair<Example, Found>::first);
  if (known != recent_.end()) return known->second;
  if (!keypoints_) keypoints_ = std::make_unique<KeypointSearch>(collection_);

  const OriginalReader read = [&](const std::filesystem::path& file) {
    return decoder_.DecodePixels(file, kVerifyingSide, job.stop);
  };
  Found found;
  std::optional<ComparedPicture> asked;
  const auto verify = [&](ContentId content, const PixelMap& map) {
    job.ThrowIfCancelled();
    const std::vector<Picture> pictures = PicturesWith(collection_, content);
    if (pictures.empty()) return false;
    if (!asked) asked = LoadExample(example, read, job);
    const std::optional<ComparedPicture> other = LoadForComparing(collection_, pictures[0], read);
    std::optional<Verdict> verdict = other ? Verify(*asked, *other, map) : std::nullopt;
    if (!verdict || !IsSamePhoto(verdict)) return verdict && verdict != Verdict{};
    // Without its file, the example's own size is not known.
    if (!asked->read_original) verdict->differences &= ~(kSmaller | kLarger);
    found.emplace_back(content, *verdict);
    return true;
  };
  keypoints_->VerifyLikeliest(collection_, ComputeCopySignature(DecodeThumbnail(example.thumbnail)),
                              std::nullopt, verify);
  if (recent_.size() == kRememberedExamples) recent_.pop_front();
  return recent_.emplace_back(example, std::move(found)).second;
}

ComparedPicture CopySearch::LoadExample(const Example& example, const OriginalReader& read,
                                        const Job& job) const {
  const cv::Mat3b thumbnail = DecodeThumbnail(example.thumbnail);
  ComparedPicture compared{.thumbnail = thumbnail, .size = thumbnail.size()};
  if (!example.origin.is_absolute()) return compared;
  try {
    // The file speaks for the example only while it still gives the same thumbnail.
    const DecodedPicture now = decoder_.Decode(example.origin, kThumbnailSide, job.stop);
    const std::optional<FileStatus> status = StatusOf(example.origin);
    if (!status || EncodeThumbnail(now.pixels) != example.thumbnail) return compared;
    const std::optional<DateTaken> date = now.metadata.taken;
    if (date && date->precision == DateTaken::Precision::kSecond) compared.taken = date->time;
    compared.size = now.size;
    compared.read_original = ReadOnce(read, example.origin, status->state);
    return compared;
  } catch (const DecodeError&) {
    return compared;
  }
}

}  // namespace akin
