#include "ui/state/album.h"

#include <algorithm>
#include <unordered_map>
#include <unordered_set>

#include "ui/state/ranker.h"

namespace akin::ui {

std::vector<PictureId> KeptPictures(const SearchRequest& request) {
  std::vector<PictureId> pictures;
  std::unordered_set<PictureId> seen;
  for (const Role role : {Role::kQuery, Role::kRelevant}) {
    for (const Example& example : ExamplesIn(request, role)) {
      if (example.picture && seen.insert(*example.picture).second)
        pictures.push_back(*example.picture);
    }
  }
  return pictures;
}

std::vector<Hit> UnmarkedMatches(const Session& session, const Ranker& ranker) {
  std::vector<Hit> hits;
  std::ranges::copy_if(ranker.LikelyMatches(), std::back_inserter(hits),
                       [&](const Hit& hit) { return session.RoleOf(hit.picture) == Role::kNone; });
  return hits;
}

void MoveInAlbum(SearchRequest& request, std::span<const PictureId> pictures,
                 std::optional<PictureId> before) {
  std::vector<PictureId> order = KeptPictures(request);
  for (const PictureId picture : pictures) {
    if (std::erase(order, picture) > 0) continue;
    std::erase_if(request.irrelevant, [&](const Example& mark) { return mark.picture == picture; });
    request.relevant.push_back({.picture = picture});
  }
  order.insert(std::ranges::find(order, before.value_or(0)), pictures.begin(), pictures.end());

  std::unordered_map<PictureId, std::size_t> places;
  for (const PictureId picture : order) places.emplace(picture, places.size() + 1);
  // Words and outside pictures have no place, and stay in front.
  const auto place = [&](const Example& example) {
    return example.picture ? places.at(*example.picture) : 0;
  };
  std::size_t first_mark = order.size() + 1;
  for (const Example& mark : request.relevant) {
    if (mark.picture) first_mark = std::min(first_mark, place(mark));
  }
  std::ranges::stable_sort(request.query, {}, place);
  const auto behind = std::ranges::upper_bound(request.query, first_mark, {}, place);
  request.relevant.insert(request.relevant.end(), behind, request.query.end());
  request.query.erase(behind, request.query.end());
  std::ranges::stable_sort(request.relevant, {}, place);
}

}  // namespace akin::ui
