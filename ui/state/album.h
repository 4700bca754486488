#pragma once

#include <span>
#include <vector>

#include "core/search/result.h"

// What a search has found. Saved under a name, it serves as an album.
namespace akin::ui {

class Ranker;
class Session;

// The collection's pictures among the examples and relevant marks, once each, in the album's order.
std::vector<PictureId> KeptPictures(const SearchRequest& request);

// The likely matches, without those that have been marked since they were ranked.
std::vector<Hit> UnmarkedMatches(const Session& session, const Ranker& ranker);

// Puts the pictures before another of the album, or at its end, and marks those that are new to it.
// The examples lead the album, so one that ends up behind a mark becomes a mark.
void MoveInAlbum(SearchRequest& request, std::span<const PictureId> pictures,
                 std::optional<PictureId> before);

}  // namespace akin::ui
