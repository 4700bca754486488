#include "core/store/format1_derived.h"

#include <SQLiteCpp/Database.h>
#include <fmt/core.h>

#include <array>
#include <map>

#include "core/base/parallel.h"
#include "core/features/jseg_regions.h"
#include "core/store/checksum.h"
#include "core/store/descriptions.h"
#include "core/store/packing.h"
#include "core/store/query.h"

namespace akin {
namespace {

// A family as format 1 had it. Every version was 1.
struct Format1Family {
  std::string_view key;
  int list = 0;            // Its position among the lists of `descriptions.features`, if above 0.
  int signature_size = 0;  // Signatures hold the families in this order.
  bool uses_regions = false;

  std::string Recipe() const { return fmt::format("{}:1{}", key, uses_regions ? "(jseg:1)" : ""); }
};

constexpr auto kFormat1Families = std::to_array<Format1Family>({{"hsv-128", 1, 48},
                                                                {"rgb-128", 6, 32},
                                                                {"yuv-128", 11, 48},
                                                                {"gabor", 16, 32},
                                                                {"glcm", 17, 16},
                                                                {"edges", 18, 16},
                                                                {"dominant-colours", 19, 16},
                                                                {"regions", 0, 64, true},
                                                                {"correlogram", 20, 64},
                                                                {"layout", 21, 32},
                                                                {"gabor-grid", 22, 64},
                                                                {"lbp", 23, 64},
                                                                {"phog", 24, 64},
                                                                {"patches", 0, 128},
                                                                {"colour-patches", 0, 128},
                                                                {"learned", 0, 256, true},
                                                                {"words", 0, 256}});
constexpr std::size_t kFormat1Lists = 25;
constexpr Eigen::Index kFormat1RegionLength = 92;  // Its saliency, then its features.
constexpr Eigen::Index kFormat1SubjectSize = 384;
constexpr Eigen::Index kFormat1SubjectRegionSize = 128;
constexpr std::size_t kFormat1LocalSize = 32;

// Each list is its length and then its values.
std::vector<RowVector> UnpackFormat1Lists(std::string_view packed) {
  const std::vector<std::uint16_t> words = DecompressWords(packed);
  std::vector<RowVector> lists;
  for (std::size_t next = 0; next < words.size(); next += lists.back().size()) {
    const std::size_t size = words[next++];
    ExpectIntact(next + size <= words.size());
    WordsToFloats(&words[next], lists.emplace_back(size).data(), size);
  }
  return lists;
}

struct Format1Picture {
  PictureId id = 0;
  std::int64_t map_width = 0;
  std::string region_map;
  std::string features;
  std::map<std::string, std::string> learned_values;
};

std::vector<PackedFeatures> ConvertPicture(const Format1Picture& old) {
  const Bytes map = Decompress(old.region_map);
  const std::vector<RowVector> lists = UnpackFormat1Lists(old.features);
  ExpectIntact(old.map_width > 0 && !map.empty() && map.size() % old.map_width == 0 &&
               lists.size() == kFormat1Lists);
  const Eigen::Index count = lists[0].size() / kFormat1RegionLength;
  ExpectIntact(std::ranges::max(map) < count);
  const auto regions = Matrix::Map(lists[0].data(), count, kFormat1RegionLength);
  const cv::Mat1b region_map = cv::Mat(map).reshape(1, std::ssize(map) / old.map_width);
  const std::vector<Place> places = PlacesOfRegions({region_map, static_cast<int>(count)});

  std::vector<PackedFeatures> packed = {
      {"jseg", HashRecipe("jseg:1"), Pack({.places = places, .region_map = region_map})}};
  for (const Format1Family& family : kFormat1Families) {
    FeatureSet features;
    if (family.list > 0) {
      features.global = lists[family.list];
    } else if (family.key == "regions") {
      features = {.local = regions.rightCols(kFormat1RegionLength - 1), .places = places};
    } else if (const auto found = old.learned_values.find(std::string(family.key));
               found != old.learned_values.end()) {
      const std::vector<RowVector> stored = UnpackFormat1Lists(found->second);
      ExpectIntact(stored.size() == 1);
      features.global = stored[0];
      if (family.uses_regions) {
        ExpectIntact(stored[0].size() == kFormat1SubjectSize + count * kFormat1SubjectRegionSize);
        features = {stored[0].head(kFormat1SubjectSize),
                    Matrix::Map(&stored[0][kFormat1SubjectSize], count, kFormat1SubjectRegionSize),
                    places};
      }
    } else {
      continue;
    }
    packed.push_back({family.key, HashRecipe(family.Recipe()), Pack(features)});
  }
  return packed;
}

void ConvertPictures(Collection& collection, const std::vector<Format1Picture>& batch) {
  std::vector<std::vector<PackedFeatures>> converted(batch.size());
  ParallelFor(batch.size(), [&](std::size_t i) {
    try {
      converted[i] = ConvertPicture(batch[i]);
    } catch (const Error&) {
      converted[i].clear();  // The next update computes them from the thumbnail.
    }
  });
  FeatureWriter writer(collection);
  for (std::size_t i = 0; i < batch.size(); ++i) writer.Write(batch[i].id, converted[i]);
}

// The family's models under their present names. False if the generation has none.
bool ConvertModels(Collection& collection, const Format1Family& family, std::int64_t generation,
                   std::int64_t segment) {
  const auto rename = [&](const std::string& prefix, const std::string& renamed) {
    Execute(collection,
            "INSERT INTO models SELECT ?1, ?2 || substr(name, length(?3) + 1), height, width, data "
            "FROM old_models WHERE generation = ?4 AND name GLOB ?3 || '*'",
            segment, renamed, prefix, generation);
  };
  rename(fmt::format("{}.reduction.", family.key), "reduction.");
  rename(fmt::format("{}.vocabulary.", family.key), "vocabulary.");
  if (family.key == "regions") rename("codebook.", "codebook.");
  return Query(collection, "SELECT 1 FROM models WHERE segment = ?", segment).Next();
}

// A signature was all families' values, the memberships, and then one row a region: 32 values from
// its features and, with the subject model, 32 from that. Those rows are dropped.
void ConvertSignatures(Collection& collection, std::int64_t generation,
                       const std::map<const Format1Family*, std::int64_t>& segments) {
  const std::size_t codewords =
      Query(collection, "SELECT height FROM models WHERE name = 'codebook.mixture.means'")
          .FirstInteger()
          .value_or(0);
  std::size_t values = 0;
  std::size_t row_size = 0;
  for (const auto& [family, segment] : segments) {
    values += family->signature_size;
    row_size += family->uses_regions ? kFormat1LocalSize : 0;
  }
  Query add(collection, "INSERT INTO signatures VALUES (?, ?, ?)");
  Query row(collection,
            "SELECT picture, learned, data FROM old_signatures CROSS JOIN pictures ON id = picture "
            "WHERE generation = ?",
            generation);
  while (row.Next()) {
    const std::string_view old = row.View(2);
    if (old.size() <= values + codewords || (old.size() - values - codewords) % row_size != 0)
      continue;
    std::size_t next_value = 0;
    for (const auto& [family, segment] : segments) {
      std::string signature(old.substr(next_value, family->signature_size));
      next_value += family->signature_size;
      if (family->key == "regions") signature += old.substr(values, codewords);
      const int bit = family->key == "learned" ? 27 : family->key == "words" ? 28 : -1;
      if (bit >= 0 && (row.Integer(1) >> bit & 1) == 0) continue;  // It was not embedded yet.
      add.Restart(row.Integer(0), segment, WithChecksum(Bytes(signature.begin(), signature.end())))
          .Run();
    }
  }
}

}  // namespace

void ConvertFormat1Features(Collection& collection) {
  constexpr std::size_t kBatch = 512;
  collection.Database().exec("CREATE INDEX old_values_by_picture ON old_learned_values (picture)");
  Query learned(collection, "SELECT family, data FROM old_learned_values WHERE picture = ?");
  std::vector<Format1Picture> batch;
  for (Query row(collection, "SELECT * FROM old_descriptions"); row.Next();) {
    batch.push_back({row.Integer(0), row.Integer(1), row.Text(2), row.Text(3)});
    for (learned.Restart(row.Integer(0)); learned.Next();) {
      batch.back().learned_values[learned.Text(0)] = learned.Text(1);
    }
    if (batch.size() == kBatch) ConvertPictures(collection, std::exchange(batch, {}));
  }
  ConvertPictures(collection, batch);
}

void ConvertFormat1Index(Collection& collection) {
  const std::optional<std::int64_t> generation =
      Query(collection, "SELECT id FROM old_generations WHERE complete").FirstInteger();
  if (!generation) return;
  std::map<const Format1Family*, std::int64_t> segments;
  for (const Format1Family& family : kFormat1Families) {
    const std::int64_t segment = std::ssize(segments) + 1;
    if (!ConvertModels(collection, family, *generation, segment)) continue;
    segments[&family] = segment;
    Execute(collection,
            "INSERT INTO segments (id, extractor, recipe, layout, trained_at, provisional, "
            "published, sample) "
            "SELECT ?, ?, ?, 1, stamp, length(sample) = 0, 1, sample "
            "FROM old_generations WHERE complete",
            segment, std::string(family.key), family.Recipe());
  }
  ConvertSignatures(collection, *generation, segments);
  Execute(collection,
          "UPDATE index_state SET (revision, recommendation) = "
          "(SELECT stamp, advice FROM old_generations WHERE complete)");
  Execute(collection, "UPDATE segments SET provisional = 1 WHERE extractor = 'regions'");
  // These pictures were edited or embedded since. Their signatures serve until the next update.
  Execute(
      collection,
      "UPDATE segments SET provisional = 1 WHERE EXISTS (SELECT 1 FROM old_signatures s "
      "CROSS JOIN pictures p ON id = picture WHERE generation = ? AND s.revision != p.revision)",
      *generation);
}

}  // namespace akin
