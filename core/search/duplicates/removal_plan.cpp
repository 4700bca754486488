#include "core/search/duplicates/removal_plan.h"

#include <algorithm>
#include <unordered_set>

namespace akin {

void RemovalPlan::SetDuplicates(Duplicates duplicates) {
  const std::unordered_map<PictureId, Member> before = std::exchange(members_, {});
  duplicates_ = std::move(duplicates);
  for (const DuplicateGroup& group : duplicates_.groups) {
    for (const Duplicate& duplicate : group.pictures) {
      Member& member = members_[duplicate.picture.id];
      member.duplicate = &duplicate;
      member.groups.push_back(&group);
      member.ticked |= group.kind == DuplicateKind::kIdentical &&
                       &duplicate != group.pictures.data() && !duplicate.is_keepers_file;
    }
  }
  for (const auto& [id, old] : before) {
    const auto member = members_.find(id);
    if (!old.chosen || member == members_.end()) continue;
    member->second.ticked = old.ticked;
    member->second.chosen = true;
  }
  // The picture that was kept in place of one may have left.
  for (const DuplicateGroup& group : duplicates_.groups) {
    const PictureId keeper = group.pictures.front().picture.id;
    if (IsTicked(keeper) && !EntryOf(keeper)) members_[keeper].ticked = false;
  }
}

bool RemovalPlan::IsTicked(PictureId picture) const {
  const auto member = members_.find(picture);
  return member != members_.end() && member->second.ticked;
}

bool RemovalPlan::SetTicked(std::span<const PictureId> ticked,
                            std::span<const PictureId> unticked) {
  std::unordered_map<PictureId, Member> before;
  const auto set = [&](std::span<const PictureId> pictures, bool value) {
    for (const PictureId picture : pictures) {
      Member& member = members_.at(picture);
      before.emplace(picture, member);
      member.ticked = value;
      member.chosen = true;
    }
  };
  set(ticked, true);
  set(unticked, false);
  if (std::ranges::all_of(ticked,
                          [this](PictureId picture) { return EntryOf(picture).has_value(); }))
    return true;
  for (auto& [picture, member] : before) members_[picture] = std::move(member);
  return false;
}

std::vector<RemovalPlan::Entry> RemovalPlan::Entries() const {
  std::vector<Entry> entries;
  for (const DuplicateGroup& group : duplicates_.groups) {
    for (const Duplicate& duplicate : group.pictures) {
      const Member& member = members_.at(duplicate.picture.id);
      if (!member.ticked || member.groups.front() != &group) continue;
      if (const std::optional<Entry> entry = EntryOf(duplicate.picture.id))
        entries.push_back(*entry);
    }
  }
  return entries;
}

// The keeper of one group may be an extra in the next, so the search goes on from group to group.
std::optional<RemovalPlan::Entry> RemovalPlan::EntryOf(PictureId extra) const {
  const Member& start = members_.at(extra);
  std::vector<std::pair<const DuplicateGroup*, DuplicateKind>> queue;
  std::unordered_set<const DuplicateGroup*> queued;
  const auto enqueue = [&](const Member& member, DuplicateKind kind) {
    for (const DuplicateGroup* group : member.groups) {
      if (queued.insert(group).second) queue.emplace_back(group, std::max(kind, group->kind));
    }
  };
  enqueue(start, DuplicateKind::kIdentical);
  for (std::size_t next = 0; next < queue.size(); ++next) {
    const auto [group, kind] = queue[next];
    for (const Duplicate& other : group->pictures) {
      const Member& member = members_.at(other.picture.id);
      // A link is no keeper, since it may point to the file that goes.
      if (!member.ticked && !other.is_keepers_file)
        return Entry{&start.duplicate->picture, &other.picture, kind};
      enqueue(member, kind);
    }
  }
  return std::nullopt;
}

}  // namespace akin
