#include "core/index/collection_recommendation.h"

#include <SQLiteCpp/Database.h>
#include <SQLiteCpp/Statement.h>

#include <algorithm>
#include <map>

namespace akin {
namespace {

constexpr std::size_t kMostClasses = 100;
// The rest of the sample stands for the pictures without a label.
constexpr std::size_t kMostLabelled = kRecommendationSampleSize * 3 / 4;

// One of each set of copies, since a copy is found by every family.
std::vector<PictureId> PicturesByFingerprint(const Collection& collection) {
  SQLite::Statement select(
      collection.Database(),
      "SELECT min(id) FROM pictures GROUP BY fingerprint ORDER BY fingerprint");
  std::vector<PictureId> pictures;
  while (select.executeStep()) pictures.push_back(select.getColumn(0).getInt64());
  return pictures;
}

}  // namespace

Recommendation RecommendForCollection(const Collection& collection, const Labels& labels,
                                      const SignatureLoader& load, const Job& job) {
  const std::vector<PictureId> pictures = PicturesByFingerprint(collection);
  const auto class_of = [&](PictureId picture) {
    const auto found = labels.classes.find(picture);
    return found == labels.classes.end() ? -1 : found->second;
  };

  // A bounded number of classes, so that each keeps enough pictures to be measured.
  std::map<int, std::size_t> sizes;
  std::map<int, std::size_t> places;
  for (const PictureId picture : pictures) {
    const int label = class_of(picture);
    if (label >= 0 && ++sizes[label] == 2 && places.size() < kMostClasses) places[label] = 0;
  }
  std::size_t unlabelled_places = kRecommendationSampleSize;
  for (auto& [label, count] : places) {
    count = std::min(sizes[label], kMostLabelled / places.size());
    unlabelled_places -= count;
  }

  std::vector<PictureId> sample;
  std::vector<int> classes;
  for (const PictureId picture : pictures) {
    const auto chosen = places.find(class_of(picture));
    std::size_t& left = chosen == places.end() ? unlabelled_places : chosen->second;
    if (left == 0) continue;
    --left;
    sample.push_back(picture);
    classes.push_back(chosen == places.end() ? -1 : chosen->first);
  }
  return Recommend(load(sample), classes, labels.source, job);
}

}  // namespace akin
