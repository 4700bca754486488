#pragma once

#include <optional>
#include <span>
#include <unordered_map>
#include <vector>

#include "core/search/duplicates/groups.h"

namespace akin {

// Which duplicates the user has ticked for the Trash, and which picture is kept in place of each.
// At first only identical files are ticked. No change can leave a photo without a keeper.
class RemovalPlan {
 public:
  struct Entry {
    const Picture* extra;
    const Picture* keeper;
    DuplicateKind kind;  // The loosest likeness between the two.
  };

  // The user's choices carry over to the pictures that are still listed.
  void SetDuplicates(Duplicates duplicates);
  const Duplicates& Listed() const { return duplicates_; }

  bool IsTicked(PictureId picture) const;
  // Returns false, and changes nothing, if that would tick every file of some photo.
  bool SetTicked(std::span<const PictureId> ticked, std::span<const PictureId> unticked);

  std::vector<Entry> Entries() const;  // Good until the next SetDuplicates.

 private:
  struct Member {
    const Duplicate* duplicate = nullptr;
    std::vector<const DuplicateGroup*> groups;  // The strictest kind first.
    bool ticked = false;
    bool chosen = false;  // By the user, rather than in advance.
  };

  std::optional<Entry> EntryOf(PictureId extra) const;

  Duplicates duplicates_;
  std::unordered_map<PictureId, Member> members_;
};

}  // namespace akin
