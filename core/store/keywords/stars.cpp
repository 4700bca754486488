#include "core/store/keywords/stars.h"

#include "core/store/query.h"

namespace akin {

std::unordered_map<PictureId, int> LoadStars(const Collection& collection) {
  std::unordered_map<PictureId, int> stars;
  // The view is slow to scan, so it is asked only about the candidates.
  Query row(collection,
            "SELECT picture, rating FROM picture_ratings WHERE rating > 0 AND picture IN ("
            "SELECT picture FROM rating_edits UNION ALL "
            "SELECT id FROM metadata CROSS JOIN pictures USING (file) WHERE rating > 0)");
  while (row.Next()) stars[row.Integer(0)] = static_cast<int>(row.Integer(1));
  return stars;
}

}  // namespace akin
