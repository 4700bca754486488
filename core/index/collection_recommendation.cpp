#include "core/index/collection_recommendation.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "core/ml/selection/vote.h"
#include "core/store/catalogue.h"
#include "core/store/checksum.h"

namespace akin {
namespace {

constexpr std::size_t kMostClasses = 100;
// The rest of the sample stands for the pictures without a label.
constexpr std::size_t kMostLabelled = kRecommendationSampleSize * 3 / 4;

// One of each set of copies, since a copy is found by every family. Where enough pictures have
// every family, only those.
std::vector<PictureId> PicturesToRecommendFrom(const Collection& collection,
                                               const Segments& segments) {
  constexpr std::size_t kEnough = 100;
  std::string complete = "TRUE";
  for (const auto& [family, segment] : segments) {
    if (Extractors()[family].schedule != Schedule::kDeferred) continue;
    complete += fmt::format(
        " AND EXISTS (SELECT 1 FROM signatures WHERE picture = id AND segment = {})", segment.id);
  }
  const auto where = [&](const std::string& condition) {
    return Query(collection, "SELECT min(id) FROM pictures WHERE " + condition +
                                 " GROUP BY fingerprint ORDER BY fingerprint")
        .Integers();
  };
  std::vector<PictureId> pictures = where(complete);
  if (pictures.size() < kEnough) {
    for (const PictureId other : where("NOT (" + complete + ")")) {
      if (pictures.size() < kEnough) pictures.push_back(other);
    }
  }
  return pictures;
}

std::vector<FamilyRows> LoadSignatureRows(const Collection& collection, const Segments& segments,
                                          std::span<const PictureId> pictures) {
  std::vector<FamilyRows> families;
  Query select(collection, "SELECT data FROM signatures WHERE picture = ? AND segment = ?");
  for (const auto& [family, segment] : segments) {
    const SignatureShape shape = LoadEncoder(collection, segment).Shape();
    Matrix rows = Matrix::Zero(std::ssize(pictures), shape.values);
    for (Eigen::Index i = 0; i < rows.rows(); ++i) {
      if (!select.Restart(pictures[i], segment.id).Next()) continue;
      rows.row(i) =
          SignatureView::Parse(WithoutChecksum(select.View(0)), shape).values.cast<float>() /
          kSignatureScale;
    }
    families.push_back({family, std::move(rows), Extractors()[family].IsPretrained()});
  }
  return families;
}

}  // namespace

Recommendation RecommendForSegments(const Collection& collection, const Segments& segments,
                                    const Labels& labels, const Job& job) {
  const std::vector<PictureId> pictures = PicturesToRecommendFrom(collection, segments);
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
  return Recommend(LoadSignatureRows(collection, segments, sample), classes, labels.source, job);
}

Recommendation RecommendFromLabels(const Collection& collection, const Labels& labels,
                                   const Job& job) {
  const ReadTransaction snapshot(collection);
  const Segments segments = LoadSegments(collection, Publication::kPublished);
  if (segments.empty() || CountPictures(collection) == 0) {
    throw Error("The collection has no indexed pictures yet.");
  }
  return RecommendForSegments(collection, segments, labels, job);
}

Recommendation AdoptLabels(Collection& collection, const Labels& labels, const Job& job) {
  Recommendation recommendation = RecommendFromLabels(collection, labels, job);
  WriteTransaction transaction(collection);
  ChooseLabels(collection, labels);
  SaveRecommendation(collection, recommendation);
  transaction.Commit();
  return recommendation;
}

}  // namespace akin
