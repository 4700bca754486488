#include "ui/grid/stack_list.h"

#include <algorithm>

#include "ui/grid/copy_text.h"
#include "ui/state/ranker.h"

namespace akin::ui {
namespace {

// A part or words were asked for, or boosting gives places most of the weight.
bool GoesByPlaces(const Ranker& ranker) {
  float weight = 0;
  for (const SelectedAxis& axis : ranker.Result().axes) {
    if (!axis.terms.empty() && axis.terms[0].kind != AxisTerm::Kind::kWhole) weight += axis.weight;
  }
  return weight >= 0.5F || std::ranges::any_of(ranker.Request().query, [](const Example& example) {
           return example.IsPart() || !example.words.empty();
         });
}

}  // namespace

int StackList::ToggleStack(int row) {
  while (tiles_[row].unfolded && tiles_[row].stack_size == 0) --row;
  if (tiles_[row].stack_size == 0) return row;
  if (open_stacks_.erase(tiles_[row].picture) == 0) open_stacks_.insert(tiles_[row].picture);
  Rebuild(true);
  return row;
}

std::vector<PictureId> StackList::WithFolded(std::vector<PictureId> pictures) const {
  const std::set<PictureId> tops(pictures.begin(), pictures.end());
  for (const Group& group : groups_) {
    for (const auto& [top, beneath] : group.stacks) {
      if (!tops.contains(top.picture) || open_stacks_.contains(top.picture)) continue;
      pictures.insert(pictures.end(), beneath.begin(), beneath.end());
    }
  }
  return pictures;
}

std::vector<StackList::Stack> StackList::StacksOf(std::span<const Hit> hits, const Ranker& ranker) {
  const bool by_places = GoesByPlaces(ranker);
  constexpr float kNearlyWhole = 0.8F;
  std::vector<Stack> stacks;
  stacks.reserve(hits.size());
  for (const Hit& hit : hits) {
    stacks.push_back({{hit.picture, hit.score}, hit.stacked});
    Tile& tile = stacks.back().top;
    tile.match_leads = by_places;
    if (hit.copy_of) {
      const Differences differences = hit.copy_of->differences;
      tile.badge = tile.note = differences == 0
                                   ? tr("Same photo")
                                   : tr("Same photo: %1").arg(DifferencesText(differences));
    }
    if (hit.box && hit.box->width * hit.box->height < kNearlyWhole) tile.match = hit.box;
  }
  return stacks;
}

void StackList::SetGroups(std::vector<Group> groups, bool keep_place) {
  groups_ = std::move(groups);
  for (Group& group : groups_) {
    if (!group.by_date) continue;
    std::ranges::stable_sort(group.stacks, std::greater(), [this](const Stack& stack) {
      return ShapeOf(stack.top.picture).taken;
    });
  }
  if (!keep_place) open_stacks_.clear();
  Rebuild(keep_place);
}

PictureShape StackList::ShapeOf(PictureId picture) const {
  const PictureShape* shape = library_.Contents().shapes.Find(picture);
  return shape != nullptr ? *shape : PictureShape();
}

void StackList::Rebuild(bool keep_place) {
  keeps_place_ = keep_place;
  beginResetModel();
  tiles_.clear();
  aspects_.clear();
  sections_.clear();
  for (const Group& group : groups_) Append(group);
  endResetModel();
  Q_EMIT StatusChanged();
}

void StackList::Append(const Group& group) {
  const int first = rowCount();
  std::vector<std::chrono::local_seconds> taken;
  for (const auto& [top, beneath] : group.stacks) {
    const bool open = open_stacks_.contains(top.picture);
    Tile& tile = tiles_.emplace_back(top);
    tile.stack_size = beneath.empty() ? 0 : static_cast<int>(beneath.size()) + 1;
    tile.unfolded = open;
    if (open) {
      for (const PictureId picture : beneath)
        tiles_.push_back({.picture = picture, .unfolded = true});
    }
    taken.resize(tiles_.size() - first, ShapeOf(top.picture).taken);
  }
  for (const Tile& tile : std::span(tiles_).subspan(first))
    aspects_.push_back(ShapeOf(tile.picture).aspect);

  if (group.by_date) {
    std::ranges::copy(SectionsByDate(taken, first), std::back_inserter(sections_));
  } else if (group.header && !group.stacks.empty()) {
    sections_.emplace_back(*group.header).first = first;
  }
}

}  // namespace akin::ui
