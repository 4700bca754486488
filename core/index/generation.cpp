#include "core/index/generation.h"

#include <fmt/core.h>

#include <cstring>
#include <nlohmann/json.hpp>

#include "core/index/recommendation_json.h"
#include "core/models/embedding.h"
#include "core/store/query.h"

namespace akin {
namespace {

template <typename T>
Blob BlobOf(const T* values, std::size_t count) {
  return {{reinterpret_cast<const char*>(values), count * sizeof(T)}};
}

template <typename T>
void CopyFromBlob(std::string_view bytes, T* values, std::size_t count) {
  if (bytes.size() != count * sizeof(T)) {
    throw Error("The collection is damaged: a model has the wrong size.");
  }
  if (count > 0) std::memcpy(values, bytes.data(), bytes.size());
}

std::vector<PictureVersion> ReadVersions(Query select) {
  std::vector<PictureVersion> pictures;
  while (select.Next())
    pictures.push_back({select.Integer(0), select.Integer(1), select.Integer(2)});
  return pictures;
}

}  // namespace

FamilySet Generation::Learned() const {
  FamilySet learned;
  for (const FamilyIndex family : LearnedFamilies()) {
    learned[family] = recipe.find(fmt::format(":{} ", Families()[family].key)) != std::string::npos;
  }
  return learned;
}

bool Generation::IsUsable() const { return recipe == SignatureRecipe(Learned()); }

std::optional<Generation> FindGeneration(const Collection& collection, Completeness completeness) {
  Query select(collection, "SELECT id, recipe, stamp, sample FROM generations WHERE complete = ?",
               completeness == Completeness::kComplete);
  if (!select.Next()) return std::nullopt;
  Generation generation{
      .id = select.Integer(0), .recipe = select.Text(1), .stamp = select.Integer(2)};
  generation.sample.resize(select.View(3).size() / sizeof(std::int64_t));
  CopyFromBlob(select.View(3), generation.sample.data(), generation.sample.size());
  return generation;
}

Generation AddGeneration(Collection& collection, Generation generation, const Encoder& encoder) {
  WriteTransaction transaction(collection);
  Execute(collection, "DELETE FROM generations WHERE NOT complete");
  generation.id =
      Query(collection, "INSERT INTO generations (recipe, sample) VALUES (?, ?) RETURNING id",
            generation.recipe, BlobOf(generation.sample.data(), generation.sample.size()))
          .FirstInteger()
          .value();
  for (const auto& [name, matrix] : encoder.Save()) {
    Execute(collection, "INSERT INTO models VALUES (?, ?, ?, ?, ?)", generation.id, name,
            matrix.rows(), matrix.cols(), BlobOf(matrix.data(), matrix.size()));
  }
  transaction.Commit();
  return generation;
}

void CompleteGeneration(Collection& collection, const Generation& generation) {
  WriteTransaction transaction(collection);
  Execute(collection, "DELETE FROM generations WHERE id != ?", generation.id);
  Execute(
      collection,
      "DELETE FROM signatures WHERE generation = ? AND picture NOT IN (SELECT id FROM pictures)",
      generation.id);
  Execute(collection, "UPDATE generations SET complete = 1, stamp = ? WHERE id = ?",
          generation.stamp, generation.id);
  transaction.Commit();
}

Encoder LoadEncoder(const Collection& collection, const Generation& generation) {
  Query select(collection, "SELECT name, height, width, data FROM models WHERE generation = ?",
               generation.id);
  NamedMatrices matrices;
  while (select.Next()) {
    Matrix& matrix = matrices[select.Text(0)];
    matrix.resize(select.Integer(1), select.Integer(2));
    CopyFromBlob(select.View(3), matrix.data(), matrix.size());
  }
  return Encoder::Load(matrices);
}

Recommendation LoadRecommendation(const Collection& collection, const Generation& generation) {
  Query select(collection, "SELECT advice FROM generations WHERE id = ?", generation.id);
  select.Next();
  return RecommendationFromJson(nlohmann::ordered_json::parse(select.View(0)));
}

void SaveRecommendation(Collection& collection, const Generation& generation,
                        const Recommendation& advice) {
  Execute(collection, "UPDATE generations SET advice = ? WHERE id = ?",
          RecommendationToJson(advice).dump(), generation.id);
}

std::vector<PictureVersion> FirstByFingerprint(const Collection& collection, std::size_t count) {
  return ReadVersions({collection,
                       "SELECT min(id), revision, fingerprint FROM pictures "
                       "GROUP BY fingerprint ORDER BY fingerprint LIMIT ?",
                       count});
}

std::vector<PictureVersion> PicturesToEncode(const Collection& collection,
                                             const Generation& generation) {
  return ReadVersions({collection,
                       "SELECT id, revision, fingerprint FROM pictures p WHERE NOT EXISTS ("
                       "SELECT 1 FROM signatures INDEXED BY signature_revisions "
                       "WHERE generation = ? AND picture = p.id AND revision = p.revision"
                       ") AND revision > ? ORDER BY fingerprint, id",
                       generation.id, generation.stamp});
}

void SaveSignature(Collection& collection, const Generation& generation,
                   const PictureVersion& picture, FamilySet learned, const Bytes& signature) {
  Execute(collection, "REPLACE INTO signatures VALUES (?, ?, ?, ?, ?)", generation.id, picture.id,
          picture.revision, learned.to_ullong(), signature);
}

Bytes LoadSignature(const Collection& collection, const Generation& generation, PictureId picture) {
  Query select(collection, "SELECT data FROM signatures WHERE generation = ? AND picture = ?",
               generation.id, picture);
  return select.Next() ? select.Data(0) : Bytes();
}

}  // namespace akin
