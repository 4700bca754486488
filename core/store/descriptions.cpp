#include "core/store/descriptions.h"

#include "core/store/packing.h"
#include "core/store/picture_rows.h"
#include "core/store/query.h"

namespace akin {
namespace {

std::string KeyOf(FamilyIndex family) { return std::string(Families()[family].key); }

bool IsLearned(FamilyIndex family) { return Families()[family].source == Source::kLearned; }

std::vector<float> LoadLearnedValues(const Collection& collection, PictureId id,
                                     FamilyIndex family) {
  Query row(collection,
            "SELECT data FROM learned_values WHERE picture = ? AND family = ? AND version = ?", id,
            KeyOf(family), Families()[family].version);
  return row.Next() ? UnpackValues(row.View(0)).at(0) : std::vector<float>();
}

std::optional<Description> TryLoadDescription(const Collection& collection, PictureId id) {
  // While this statement is open, the others see the same state.
  Query row(collection,
            "SELECT recipe, jpeg, map_width, region_map, features FROM pictures "
            "JOIN thumbnails t ON t.picture = id JOIN descriptions d ON d.picture = id "
            "WHERE id = ?",
            id);
  if (!row.Next()) return std::nullopt;
  if (row.Integer(0) != CurrentRecipe()) return Describe(row.Data(1));
  Description description = Unpack(static_cast<int>(row.Integer(2)), row.View(3), row.View(4));
  description.thumbnail = row.Data(1);
  for (FamilyIndex family = 0; family < Families().size(); ++family) {
    if (IsLearned(family)) description.values[family] = LoadLearnedValues(collection, id, family);
  }
  return description;
}

}  // namespace

Bytes LoadThumbnail(const Collection& collection, PictureId id) {
  Query row(collection, "SELECT jpeg FROM thumbnails WHERE picture = ?", id);
  return row.Next() ? row.Data(0) : Bytes();
}

Description LoadDescription(const Collection& collection, PictureId id) {
  std::optional<Description> description = TryLoadDescription(collection, id);
  if (!description) throw Error("A picture is no longer in the collection.");
  return std::move(*description);
}

std::vector<float> LoadValues(const Collection& collection, PictureId id, FamilyIndex family) {
  if (IsLearned(family)) return LoadLearnedValues(collection, id, family);
  std::optional<Description> description = TryLoadDescription(collection, id);
  return description ? std::move(description->values[family]) : std::vector<float>();
}

void SaveDescription(Collection& collection, PictureId id, const Description& description) {
  WriteTransaction transaction(collection);
  StoreDescription(collection, id, Pack(description));
  for (FamilyIndex family = 0; family < description.values.size(); ++family) {
    const std::vector<float>& values = description.values[family];
    if (IsLearned(family) && !values.empty()) SaveValues(collection, id, family, values);
  }
  transaction.Commit();
}

std::vector<PictureId> StalePictures(const Collection& collection) {
  return Query(collection,
               "SELECT id FROM pictures WHERE recipe < ?1 UNION ALL "
               "SELECT id FROM pictures WHERE recipe > ?1",
               CurrentRecipe())
      .Integers();
}

void SaveValues(Collection& collection, PictureId id, FamilyIndex family,
                std::span<const float> values) {
  WriteTransaction transaction(collection);
  if (!HasPicture(collection, id)) return;
  Execute(collection, "DELETE FROM learned_values WHERE picture = ? AND family = ?", id,
          KeyOf(family));
  Execute(collection, "INSERT INTO learned_values VALUES (?, ?, ?, ?)", id, KeyOf(family),
          Families()[family].version, PackValues({{values.begin(), values.end()}}));
  Execute(collection, "UPDATE pictures SET revision = ? WHERE id = ?", RaiseRevision(collection),
          id);
  transaction.Commit();
}

void DropValues(Collection& collection, FamilyIndex family) {
  WriteTransaction transaction(collection);
  const std::string rows = "FROM learned_values WHERE family = ?1";
  if (!Query(collection, "SELECT 1 " + rows, KeyOf(family)).Next()) return;
  Execute(collection, "UPDATE pictures SET revision = ?2 WHERE id IN (SELECT picture " + rows + ")",
          KeyOf(family), RaiseRevision(collection));
  Execute(collection, "DELETE " + rows, KeyOf(family));
  transaction.Commit();
}

std::vector<PictureId> PicturesLacking(const Collection& collection, FamilyIndex family) {
  return Query(collection,
               "SELECT id FROM pictures EXCEPT "
               "SELECT picture FROM learned_values WHERE family = ? AND version = ? ORDER BY 1",
               KeyOf(family), Families()[family].version)
      .Integers();
}

}  // namespace akin
