#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/index/encoder.h"
#include "core/ml/selection/recommendation.h"
#include "core/store/collection.h"

// A generation is one set of trained models with the signatures made by them. Searches use the
// complete one while the next is being filled.
namespace akin {

struct Generation {
  std::int64_t id = 0;
  std::string recipe;
  std::vector<std::int64_t> sample;  // The fingerprints it was trained on, rising.
  std::int64_t stamp = 0;            // The collection's revision that its signatures reflect.

  FamilySet Learned() const;

  // Whether this program computes the same features.
  bool IsUsable() const;
};

enum class Completeness { kFilling, kComplete };

std::optional<Generation> FindGeneration(const Collection& collection, Completeness completeness);

// Replaces any generation that is still being filled. The id is ignored.
Generation AddGeneration(Collection& collection, Generation generation, const Encoder& encoder);

// Makes it the one that searches use, and drops all others.
void CompleteGeneration(Collection& collection, const Generation& generation);

Encoder LoadEncoder(const Collection& collection, const Generation& generation);

Recommendation LoadRecommendation(const Collection& collection, const Generation& generation);
void SaveRecommendation(Collection& collection, const Generation& generation,
                        const Recommendation& advice);

struct PictureVersion {
  PictureId id = 0;
  std::int64_t revision = 0;
  std::int64_t fingerprint = 0;
};

// The first by fingerprint, which is a random order; one of each set of copies.
std::vector<PictureVersion> FirstByFingerprint(const Collection& collection, std::size_t count);

// Those whose signature is missing or older than their description, by fingerprint.
std::vector<PictureVersion> PicturesToEncode(const Collection& collection,
                                             const Generation& generation);

// `learned` are the learned families that the signature has.
void SaveSignature(Collection& collection, const Generation& generation,
                   const PictureVersion& picture, FamilySet learned, const Bytes& signature);

// Empty if there is none.
Bytes LoadSignature(const Collection& collection, const Generation& generation, PictureId picture);

}  // namespace akin
