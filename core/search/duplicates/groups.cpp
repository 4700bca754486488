#include "core/search/duplicates/groups.h"

#include <algorithm>
#include <unordered_set>

#include "core/search/duplicates/keeper.h"
#include "core/search/duplicates/repeated_folders.h"
#include "core/store/query.h"

namespace akin {
namespace {

bool IsLinkOfKind(DuplicateKind kind, const LinkedPicture& picture, const CopyGraph::Link& link) {
  const Likeness likeness = link.verdict.likeness;
  if (kind == DuplicateKind::kIdentical) {
    return picture.digest != 0 && picture.digest == link.other->digest;
  }
  return picture.raw == link.other->raw &&
         likeness == (kind == DuplicateKind::kCopy   ? Likeness::kCopy
                      : kind == DuplicateKind::kEdit ? Likeness::kEdit
                                                     : Likeness::kBurst);
}

struct RankedPicture {
  const LinkedPicture* linked;
  Merit merit;
  Differences differences = 0;
};

void SortByMerit(std::span<RankedPicture> pictures) {
  std::ranges::sort(pictures, [](const RankedPicture& a, const RankedPicture& b) {
    return std::tie(b.merit, a.linked->picture.path) < std::tie(a.merit, b.linked->picture.path);
  });
}

// The keeper comes first.
DuplicateGroup GroupOf(DuplicateKind kind, std::span<const RankedPicture> members) {
  DuplicateGroup group{.kind = kind, .reason = ReasonToKeep(members[0].merit, members[1].merit)};
  std::vector<const LinkedPicture*> linked;
  for (const RankedPicture& member : members) linked.push_back(member.linked);
  const std::vector<float> sharpness = SharpnessOfFrames(linked);
  const LinkedPicture& kept = *linked[0];
  for (std::size_t i = 0; i < members.size(); ++i) {
    const Picture& picture = linked[i]->picture;
    const bool same_file = i > 0 && kept.inode != 0 && linked[i]->inode == kept.inode &&
                           picture.State().Matches(kept.picture.State());
    group.pictures.push_back({picture, sharpness[i], members[i].differences, same_file});
    if (i > 0 && !same_file) group.bytes_to_gain += picture.file_size;
  }
  return group;
}

// The best picture that is left takes all that are linked to it, and so on. Extras leave `left`.
std::vector<DuplicateGroup> GroupsOfKind(DuplicateKind kind, const CopyGraph& graph,
                                         std::unordered_set<const LinkedPicture*>& left) {
  std::unordered_map<const LinkedPicture*, Merit> ungrouped;
  std::vector<RankedPicture> ranked;
  for (const LinkedPicture* picture : left) {
    Merit merit = MeritOf(*picture);
    if (kind == DuplicateKind::kEdit) {
      merit.values[Merit::kLeastEdited] = -SignsOfEditing(graph, *picture);
      merit.values[Merit::kLargestFile] = 0;  // Grading changes the size either way.
    } else if (kind == DuplicateKind::kBurst) {
      // The thumbnail's sharpness only breaks ties, as among frames that are not measured yet.
      merit.values[Merit::kSharpest] = std::lround(100 * picture->original_sharpness) * 1'000'000 +
                                       std::lround(100 * picture->sharpness);
    }
    ungrouped.emplace(picture, merit);
    ranked.push_back({picture, merit});
  }
  SortByMerit(ranked);

  std::vector<DuplicateGroup> groups;
  for (const RankedPicture& keeper : ranked) {
    if (ungrouped.erase(keeper.linked) == 0) continue;
    std::vector<RankedPicture> members = {keeper};
    for (const CopyGraph::Link& link : graph.LinksOf(*keeper.linked)) {
      if (!IsLinkOfKind(kind, *keeper.linked, link)) continue;
      if (const auto extra = ungrouped.extract(link.other)) {
        members.push_back({link.other, extra.mapped(), link.verdict.differences});
        left.erase(link.other);
      }
    }
    SortByMerit(std::span(members).subspan(1));
    if (members.size() > 1) groups.push_back(GroupOf(kind, members));
  }
  std::ranges::stable_sort(groups, std::greater(), &DuplicateGroup::bytes_to_gain);
  return groups;
}

}  // namespace

std::string_view NameOf(DuplicateKind kind) {
  return std::array{"identical", "copy", "edit", "burst"}[static_cast<int>(kind)];
}

Duplicates FindDuplicates(const Collection& collection, const Filter& filter) {
  const ReadTransaction snapshot(collection);
  const CopyGraph graph(collection);
  std::unordered_set<const LinkedPicture*> left;
  for (const PictureId picture : PicturesPassing(collection, filter)) {
    if (const LinkedPicture* linked = graph.Find(picture)) left.insert(linked);
  }
  Duplicates duplicates;
  for (const DuplicateKind kind : {DuplicateKind::kIdentical, DuplicateKind::kCopy,
                                   DuplicateKind::kEdit, DuplicateKind::kBurst}) {
    std::ranges::move(GroupsOfKind(kind, graph, left), std::back_inserter(duplicates.groups));
  }
  duplicates.folders = FindRepeatedFolders(duplicates.groups, ListSubfolders(collection));
  duplicates.unchecked =
      Query(
          collection,
          "SELECT count(*) FROM located_pictures LEFT JOIN contents AS c USING (fingerprint, "
          "file_hash) "
          "WHERE checked IS NOT 1 OR c.id IN (SELECT first FROM content_pairs WHERE likeness < 0)")
          .FirstInteger()
          .value_or(0);
  return duplicates;
}

}  // namespace akin
