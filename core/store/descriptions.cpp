#include "core/store/descriptions.h"

#include <xxhash.h>

#include "core/features/jseg_regions.h"
#include "core/store/packing.h"
#include "core/store/picture_rows.h"

namespace akin {
namespace {

constexpr auto kSelectFeatures =
    "SELECT data FROM features WHERE picture = ? AND extractor = ? AND recipe = ?";

std::string KeyOf(FamilyIndex family) { return std::string(Extractors()[family].key); }

std::optional<FeatureSet> ReadFeatures(Query& select, PictureId id, FamilyIndex family) {
  if (!select.Restart(id, KeyOf(family), HashRecipe(RecipeOf(family))).Next()) return std::nullopt;
  return Unpack(select.View(0));
}

// What a family depends on is needed only where its own values are missing.
void AddStored(Query& select, PictureId id, FamilyIndex family, Description& description) {
  const Extractor& extractor = Extractors()[family];
  if (extractor.IsStored()) {
    if (std::optional<FeatureSet> features = ReadFeatures(select, id, family)) {
      return description.Add(family, std::move(*features));
    }
  }
  for (const std::string_view key : extractor.depends_on) {
    AddStored(select, id, FindFamily(key).value(), description);
  }
}

}  // namespace

std::int64_t HashRecipe(std::string_view recipe) {
  return XXH3_64bits(recipe.data(), recipe.size()) & INT32_MAX;
}

Bytes LoadThumbnail(const Collection& collection, PictureId id) {
  Query row(collection, "SELECT jpeg FROM thumbnails WHERE picture = ?", id);
  return row.Next() ? row.Data(0) : Bytes();
}

Description LoadDescription(const Collection& collection, PictureId id, FamilySet families,
                            cv::Mat3b original) {
  // While this statement is open, the others see the same state.
  Query row(collection, "SELECT jpeg FROM thumbnails WHERE picture = ?", id);
  if (!row.Next()) throw Error("A picture is no longer in the collection.");
  Description description(row.Data(0), std::move(original));
  Query select(collection, kSelectFeatures);
  for (const FamilyIndex family : MembersOf(families)) AddStored(select, id, family, description);
  return description;
}

std::optional<FeatureSet> LoadFeatures(const Collection& collection, PictureId id,
                                       FamilyIndex family) {
  Query select(collection, kSelectFeatures);
  return ReadFeatures(select, id, family);
}

FeatureSet LoadRegions(const Collection& collection, PictureId id) {
  return *LoadDescription(collection, id, FamilySet().set(JsegFamily())).Features(JsegFamily());
}

std::vector<PackedFeatures> ExtractPacked(Description& picture, FamilySet families) {
  std::vector<PackedFeatures> packed;
  for (const FamilyIndex family : MembersOf(families)) {
    if (const FeatureSet* features = picture.Features(family)) {
      packed.push_back({Extractors()[family].key, HashRecipe(RecipeOf(family)), Pack(*features)});
    }
  }
  return packed;
}

std::optional<std::vector<PackedFeatures>> LoadFeaturesOfCopy(const Collection& collection,
                                                              std::uint64_t fingerprint,
                                                              FamilySet families) {
  std::vector<PackedFeatures> packed;
  for (const FamilyIndex family : MembersOf(families)) {
    const std::int64_t recipe = HashRecipe(RecipeOf(family));
    Query row(collection,
              "SELECT data FROM pictures CROSS JOIN features ON picture = id "
              "WHERE fingerprint = ? AND extractor = ? AND recipe = ?",
              fingerprint, KeyOf(family), recipe);
    if (Extractors()[family].NeedsOriginal() || !row.Next()) return std::nullopt;
    packed.push_back({Extractors()[family].key, recipe, row.Data(0)});
  }
  return packed;
}

FeatureWriter::FeatureWriter(Collection& collection)
    : remove_(collection, "DELETE FROM features WHERE picture = ? AND extractor = ?"),
      add_(collection, "INSERT INTO features VALUES (?, ?, ?, ?)") {}

void FeatureWriter::Write(PictureId id, std::span<const PackedFeatures> features) {
  for (const auto& [extractor, recipe, data] : features) {
    remove_.Restart(id, std::string(extractor)).Run();
    add_.Restart(id, std::string(extractor), recipe, data).Run();
  }
}

void SaveFeatures(Collection& collection, PictureId id, std::span<const PackedFeatures> features) {
  if (features.empty()) return;
  FeatureWriter(collection).Write(id, features);
  Execute(collection, "UPDATE pictures SET revision = ? WHERE id = ?", RaiseRevision(collection),
          id);
}

std::map<PictureId, FamilySet> FindMissingFeatures(Collection& collection, FamilySet families) {
  const std::int64_t revision = CollectionRevision(collection);
  std::map<PictureId, FamilySet> missing;
  for (const FamilyIndex family : MembersOf(families)) {
    const std::int64_t recipe = HashRecipe(RecipeOf(family));
    const std::int64_t complete_at =
        Query(collection, "SELECT revision FROM backfills WHERE extractor = ? AND recipe = ?",
              KeyOf(family), recipe)
            .FirstInteger()
            .value_or(-1);
    if (complete_at == revision) continue;
    const std::vector<PictureId> lacking =
        Query(collection,
              "SELECT id FROM pictures WHERE revision > ? AND NOT EXISTS ("
              "SELECT 1 FROM features WHERE picture = id AND extractor = ? AND recipe = ?)",
              complete_at, KeyOf(family), recipe)
            .Integers();
    for (const PictureId id : lacking) missing[id].set(family);
    if (lacking.empty()) {
      Execute(collection, "REPLACE INTO backfills VALUES (?, ?, ?)", KeyOf(family), recipe,
              revision);
    }
  }
  return missing;
}

}  // namespace akin
