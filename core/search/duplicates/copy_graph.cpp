#include "core/search/duplicates/copy_graph.h"

#include <algorithm>

#include "core/image/extensions.h"
#include "core/store/query.h"

namespace akin {

CopyGraph::CopyGraph(const Collection& collection) {
  const ReadTransaction snapshot(collection);
  not_duplicates_ = LoadNotDuplicates(collection);
  Query pair(collection, "SELECT * FROM content_pairs WHERE likeness > 0");
  while (pair.Next()) {
    pairs_[pair.Integer(0)].emplace_back(
        pair.Integer(1),
        Verdict{static_cast<Likeness>(pair.Integer(2)), static_cast<Differences>(pair.Integer(3))});
  }

  // The contents that several pictures hold, and those in a pair.
  Query row(collection,
            "SELECT p.id, inode, c.id, content_hash, sharpness, original_sharpness FROM ("
            "SELECT fingerprint, file_hash FROM located_pictures WHERE fingerprint IN "
            "(SELECT fingerprint FROM pictures GROUP BY 1 HAVING count(*) > 1) "
            "GROUP BY 1, 2 HAVING count(*) > 1 UNION SELECT fingerprint, file_hash FROM contents "
            "WHERE id IN (SELECT first FROM content_pairs WHERE likeness > 0)) "
            "CROSS JOIN contents AS c USING (fingerprint, file_hash) "
            "CROSS JOIN located_pictures AS p USING (fingerprint, file_hash) ORDER BY p.id");
  std::vector<PictureId> ids;
  while (row.Next()) {
    ids.push_back(row.Integer(0));
    holders_[row.Integer(2)].push_back(pictures_.size());
    pictures_.push_back({.inode = row.Integer(1),
                         .content = row.Integer(2),
                         .digest = static_cast<std::uint64_t>(row.Integer(3)),
                         .sharpness = static_cast<float>(row.Integer(4)) / 100,
                         .original_sharpness = static_cast<float>(row.Integer(5)) / 100});
  }
  auto linked = pictures_.begin();
  for (std::optional<Picture>& picture : LoadPictures(collection, ids)) {
    linked->picture = std::move(picture).value();
    linked->raw = HasRawExtension(linked->picture.path.native());
    ++linked;
  }
}

const LinkedPicture* CopyGraph::Find(PictureId picture) const {
  const auto found = std::ranges::lower_bound(
      pictures_, picture, {}, [](const LinkedPicture& linked) { return linked.picture.id; });
  return found != pictures_.end() && found->picture.id == picture ? &*found : nullptr;
}

std::vector<CopyGraph::Link> CopyGraph::LinksOf(const LinkedPicture& picture) const {
  std::vector<Link> links;
  const auto link_to = [&](ContentId content, Verdict verdict) {
    const auto holders = holders_.find(content);
    if (holders == holders_.end()) return;
    for (const std::size_t holder : holders->second) {
      const LinkedPicture& other = pictures_[holder];
      // Such files differ in something too small for their thumbnails, which may be a digit.
      const bool differs_unseen = content == picture.content && picture.digest != 0 &&
                                  other.digest != 0 && other.digest != picture.digest;
      if (&other == &picture || differs_unseen ||
          not_duplicates_.contains(
              std::minmax(picture.picture.fingerprint, other.picture.fingerprint))) {
        continue;
      }
      links.push_back({&other, verdict});
    }
  };
  link_to(picture.content, {Likeness::kCopy});
  if (const auto pairs = pairs_.find(picture.content); pairs != pairs_.end()) {
    for (const auto& [content, verdict] : pairs->second) link_to(content, verdict);
  }
  return links;
}

std::vector<float> SharpnessOfFrames(std::span<const LinkedPicture* const> frames) {
  const bool measured = std::ranges::all_of(frames, &LinkedPicture::original_sharpness);
  std::vector<float> sharpness;
  for (const LinkedPicture* frame : frames) {
    sharpness.push_back(measured ? frame->original_sharpness : frame->sharpness);
  }
  return sharpness;
}

}  // namespace akin
