#include "core/index/segments.h"

#include <fmt/format.h>
#include <xxhash.h>

#include <cstring>

#include "core/index/recommendation_json.h"
#include "core/store/damage.h"
#include "core/store/descriptions.h"
#include "core/store/packing.h"

namespace akin {
namespace {

// Raise it when stored models or signatures can no longer be read; older segments are then ignored.
constexpr int kSegmentLayout = 1;
constexpr int kPackedHeight = -1;  // A packed matrix holds its own size.

template <typename T>
Blob BlobOf(const T* values, std::size_t count) {
  return {{reinterpret_cast<const char*>(values), count * sizeof(T)}};
}

template <typename T>
void CopyFromBlob(std::string_view bytes, T* values, std::size_t count) {
  if (bytes.size() != count * sizeof(T)) {
    throw CollectionDamaged();
  }
  if (count > 0) std::memcpy(values, bytes.data(), bytes.size());
}

// SQLite does not notice damage inside a value.
std::int64_t ChecksumOf(const NamedMatrices& matrices) {
  std::uint64_t checksum = 0;
  for (const auto& [name, matrix] : matrices) {
    checksum ^= XXH3_64bits_withSeed(matrix.data(), matrix.size() * sizeof(float),
                                     XXH3_64bits_withSeed(name.data(), name.size(), matrix.rows()));
  }
  return static_cast<std::int64_t>(checksum);
}

// The largest matrices need no more precision than features have, and are stored like those.
bool IsPacked(std::string_view name) {
  return name == "reduction.basis" || name == "projection.basis" || name == "places.centres";
}

// An SQL condition on `pictures.id`. A family that is not stored needs what it depends on.
std::string HasFeatures(FamilyIndex family) {
  const Extractor& extractor = Extractors()[family];
  if (extractor.IsStored()) {
    return fmt::format(
        "EXISTS (SELECT 1 FROM features WHERE picture = id AND extractor = '{}' AND recipe = {})",
        extractor.key, HashRecipe(RecipeOf(family)));
  }
  std::string condition = "TRUE";
  for (const std::string_view key : extractor.depends_on) {
    condition += " AND " + HasFeatures(FindFamily(key).value());
  }
  return condition;
}

std::vector<FingerprintedPicture> ReadFingerprinted(Query select) {
  std::vector<FingerprintedPicture> pictures;
  while (select.Next()) pictures.push_back({select.Integer(0), select.Integer(1)});
  return pictures;
}

void DropSegments(Collection& collection, const std::string& condition) {
  const std::string ids = "SELECT id FROM segments WHERE " + condition;
  if (!Query(collection, ids).Next()) return;
  Execute(collection, "DELETE FROM signatures WHERE segment IN (" + ids + ")");
  Execute(collection, "DELETE FROM segments WHERE " + condition);
}

}  // namespace

Segments LoadSegments(const Collection& collection, Publication publication) {
  Query row(collection,
            "SELECT id, extractor, recipe, trained_at, provisional, sample FROM segments "
            "WHERE published = ? AND layout = ?",
            publication == Publication::kPublished, kSegmentLayout);
  Segments segments;
  while (row.Next()) {
    const std::optional<FamilyIndex> family = FindFamily(row.View(1));
    if (!family || !Extractors()[*family].IsSearched()) continue;
    IndexSegment segment{row.Integer(0), *family, row.Text(2), row.Integer(3), row.Integer(4) != 0};
    segment.sample.resize(row.View(5).size() / sizeof(std::int64_t));
    CopyFromBlob(row.View(5), segment.sample.data(), segment.sample.size());
    segments[*family] = std::move(segment);
  }
  return segments;
}

Encoder LoadEncoder(const Collection& collection, const IndexSegment& segment) {
  Query row(collection, "SELECT name, height, width, data FROM models WHERE segment = ?",
            segment.id);
  NamedMatrices matrices;
  while (row.Next()) {
    Matrix& matrix = matrices[row.Text(0)];
    if (row.Integer(1) == kPackedHeight) {
      matrix = Unpack(row.View(3)).local;
    } else {
      matrix.resize(row.Integer(1), row.Integer(2));
      CopyFromBlob(row.View(3), matrix.data(), matrix.size());
    }
  }
  Query differs(collection, "SELECT 1 FROM segments WHERE id = ? AND checksum != ?", segment.id,
                ChecksumOf(matrices));
  if (differs.Next()) throw CollectionDamaged();
  return Encoder::Load(matrices);
}

std::int64_t AddSegment(Collection& collection, const IndexSegment& segment,
                        const Encoder& encoder) {
  const std::string key(Extractors()[segment.family].key);
  WriteTransaction transaction(collection);
  DropSegments(collection, fmt::format("NOT published AND extractor = '{}'", key));
  const std::int64_t id =
      *Query(collection,
             "INSERT INTO segments (extractor, recipe, layout, trained_at, provisional, sample) "
             "VALUES (?, ?, ?, ?, ?, ?) RETURNING id",
             key, segment.recipe, kSegmentLayout, segment.trained_at, segment.provisional,
             BlobOf(segment.sample.data(), segment.sample.size()))
           .FirstInteger();
  NamedMatrices matrices = encoder.Save();
  Query add(collection, "INSERT INTO models VALUES (?, ?, ?, ?, ?)");
  for (auto& [name, matrix] : matrices) {
    if (IsPacked(name)) {
      matrix = RoundedAsPacked(matrix);
      add.Restart(id, name, kPackedHeight, 0, Pack({.local = matrix})).Run();
    } else {
      add.Restart(id, name, matrix.rows(), matrix.cols(), BlobOf(matrix.data(), matrix.size()))
          .Run();
    }
  }
  Execute(collection, "UPDATE segments SET checksum = ? WHERE id = ?", ChecksumOf(matrices), id);
  transaction.Commit();
  return id;
}

void PublishSegments(Collection& collection, const Segments& segments, std::int64_t revision) {
  std::vector<std::int64_t> ids;
  for (const auto& [family, segment] : segments) ids.push_back(segment.id);
  WriteTransaction transaction(collection);
  DropSegments(collection, fmt::format("id NOT IN ({})", fmt::join(ids, ", ")));
  Execute(collection, "UPDATE segments SET published = 1 WHERE NOT published");
  Execute(collection, "UPDATE index_state SET revision = ?", revision);
  transaction.Commit();
}

std::int64_t IndexRevision(const Collection& collection) {
  return *Query(collection, "SELECT revision FROM index_state").FirstInteger();
}

Recommendation LoadRecommendation(const Collection& collection) {
  Query row(collection, "SELECT recommendation FROM index_state");
  if (!row.Next() || row.View(0).empty()) return {};
  try {
    return RecommendationFromJson(nlohmann::ordered_json::parse(row.View(0)));
  } catch (const nlohmann::json::exception&) {
    throw CollectionDamaged();
  }
}

void SaveRecommendation(Collection& collection, const Recommendation& recommendation) {
  Execute(collection, "UPDATE index_state SET recommendation = ?",
          RecommendationToJson(recommendation).dump());
}

std::vector<FingerprintedPicture> SampleOfFamily(const Collection& collection, FamilyIndex family,
                                                 std::size_t count) {
  return ReadFingerprinted({collection,
                            "SELECT min(id), fingerprint FROM pictures WHERE " +
                                HasFeatures(family) +
                                " GROUP BY fingerprint ORDER BY fingerprint LIMIT ?",
                            count});
}

std::vector<FingerprintedPicture> PicturesToEncode(const Collection& collection,
                                                   const IndexSegment& segment,
                                                   std::int64_t revision) {
  return ReadFingerprinted(
      {collection,
       "SELECT id, fingerprint FROM pictures WHERE revision > ? AND NOT EXISTS ("
       "SELECT 1 FROM signatures WHERE picture = id AND segment = ?) AND " +
           HasFeatures(segment.family),
       revision, segment.id});
}

}  // namespace akin
