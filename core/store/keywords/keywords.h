#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/base/types.h"
#include "core/image/metadata.h"
#include "core/store/collection.h"

// Keywords and stars: what the files say, with the user's edits laid over it.
namespace akin {

Metadata LoadMetadata(const Collection& collection, PictureId picture);

// What the user has said of a picture and a keyword. A rejected one is not suggested again.
enum class Decision { kNone, kConfirmed, kRejected };

struct TagChange {
  struct Keyword {
    PictureId picture = 0;
    std::string keyword;
    Decision decision = Decision::kNone;
  };
  struct Rating {
    PictureId picture = 0;
    int stars = 0;
  };

  std::vector<Keyword> keywords;
  std::vector<Rating> ratings;

  std::size_t CountPictures() const;
};

// Each changes only the collection, all or nothing, and returns the change that undoes it.
TagChange ApplyChange(Collection& collection, const TagChange& change);
TagChange SetRating(Collection& collection, std::span<const PictureId> pictures, int stars);
// Case does not count. Confirming passes over pictures that have the keyword, at any level. The
// other decisions take off every keyword that has these levels. Throws Error if it is no keyword.
TagChange Decide(Collection& collection, std::span<const PictureId> pictures,
                 std::string_view keyword, Decision decision);
// Gives `to` the keywords of `from`, except those rejected for it, and the stars if it has none.
TagChange PassTags(Collection& collection, PictureId from, PictureId to);

struct KeywordCount {
  std::size_t pictures = 0;  // With this keyword or one below it.
  std::size_t suggested = 0;
  bool taught = false;

  bool operator==(const KeywordCount&) const = default;
};

// Every keyword, and every level above one.
std::map<std::string, KeywordCount> CountKeywords(const Collection& collection);

// Each picture's rarest keyword, among those that several have, as a class numbered from 0.
std::map<PictureId, int> KeywordClasses(const Collection& collection);

}  // namespace akin
