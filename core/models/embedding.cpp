#include "core/models/embedding.h"

#include <fmt/core.h>

#include <map>
#include <mutex>
#include <opencv2/imgproc.hpp>

#include "core/features/description.h"
#include "core/image/thumbnail.h"
#include "core/models/model.h"
#include "core/models/network.h"
#include "core/models/pooling.h"
#include "core/models/tokens.h"

namespace akin {
namespace {

static_assert(kWordsSize == siglip::kEmbeddingSize);

constexpr std::size_t kRememberedTexts = 256;

// Stretched to a square: a crop would lose regions, and keeping the shape retrieves no better.
std::vector<float> RunOnThumbnail(Tower tower, int side, const Bytes& thumbnail) {
  cv::Mat3b pixels;
  cv::resize(DecodeThumbnail(thumbnail), pixels, {side, side}, 0, 0, cv::INTER_CUBIC);
  return InstalledNetwork(tower).Run(pixels.data);
}

std::vector<float> UnitLength(std::vector<float> values) {
  Vector::Map(values.data(), std::ssize(values)).normalize();
  return values;
}

}  // namespace

FamilyIndex LearnedFamily() {
  static const FamilyIndex family = FindFamily(kSubjectModel.family).value();
  return family;
}

FamilyIndex WordsFamily() {
  static const FamilyIndex family = FindFamily(kWordsModel.family).value();
  return family;
}

std::vector<FamilyIndex> LearnedFamilies() { return {LearnedFamily(), WordsFamily()}; }

const ModelInfo& ModelOf(FamilyIndex family) {
  return family == WordsFamily() ? kWordsModel : kSubjectModel;
}

void AddLearned(Description& description, FamilyIndex family) {
  if (!ModelInstalled(ModelOf(family))) return;
  const Bytes& thumbnail = description.thumbnail;
  std::vector<float>& values = description.values.at(family);
  if (family == WordsFamily()) {
    values = UnitLength(RunOnThumbnail(Tower::kSiglipImage, siglip::kInputSide, thumbnail));
  } else {
    const std::vector<float> tokens = RunOnThumbnail(Tower::kDinov2, dinov2::kInputSide, thumbnail);
    values = PoolTokens(Matrix::Map(tokens.data(), dinov2::kTokenCount, dinov2::kTokenSize),
                        description.region_map, description.regions.size());
  }
}

std::vector<float> EmbedWords(std::string_view words) {
  if (!ModelInstalled(kWordsModel)) {
    throw Error(fmt::format(
        "Searching by words needs the words model ({} MB). `akin-cli model install {}` fetches it.",
        kWordsModel.bytes / 1'000'000, kWordsModel.key));
  }
  static std::mutex mutex;
  static std::map<TextTokens, std::vector<float>> remembered;
  const TextTokens tokens = Tokenise(words);
  const std::scoped_lock lock(mutex);
  if (const auto found = remembered.find(tokens); found != remembered.end()) return found->second;
  if (remembered.size() == kRememberedTexts) remembered.clear();
  std::vector<float> values = UnitLength(InstalledNetwork(Tower::kSiglipText).Run(tokens.data()));
  return remembered[tokens] = std::move(values);
}

}  // namespace akin
