#include "ui/grid/found_list.h"

#include <algorithm>

#include "ui/base/text.h"
#include "ui/state/album.h"

namespace akin::ui {

FoundList::FoundList(const Library& library, Session& session, const Ranker& ranker)
    : StackList(library), library_(library), session_(session), ranker_(ranker) {
  // Undo may bring back another order of the same pictures.
  connect(&session, &Session::Changed, this, [this] {
    const std::vector<PictureId> kept = KeptInCollection();
    if (kept != kept_ && std::ranges::is_permutation(kept, kept_)) Refresh(true);
  });
}

void FoundList::Refresh(bool keep_place) {
  kept_ = KeptInCollection();
  Group kept{Section{.title = tr("Your picks  ·  %1").arg(CountText(kept_.size()))}};
  for (const PictureId picture : kept_) kept.stacks.push_back({{picture}});
  const std::vector<Hit> hits = UnmarkedMatches(session_, ranker_);
  Group likely{
      Section{.title = tr("Likely matches  ·  %1").arg(CountText(PicturesOf(hits).size()))},
      StacksOf(hits, ranker_)};
  for (Stack& stack : likely.stacks)
    stack.top.match_leads = false;  // The outcome is to be looked at.
  SetGroups({kept, likely}, keep_place);
}

void FoundList::MoveBefore(const std::vector<PictureId>& pictures, int row) {
  const auto stays = [&](PictureId picture) { return std::ranges::count(pictures, picture) == 0; };
  const auto next = std::find_if(kept_.begin() + row, kept_.end(), stays);
  session_.Arrange(pictures, next == kept_.end() ? std::nullopt : std::optional(*next));
  Refresh(true);
}

QString FoundList::EmptyText() const {
  if (ranker_.Busy()) return tr("Searching…");
  return tr(
      "Nothing found yet\nTick the results that fit. They gather here, with the likely matches.");
}

std::vector<PictureId> FoundList::KeptInCollection() const {
  std::vector<PictureId> kept = KeptPictures(session_.Request());
  std::erase_if(kept,
                [this](PictureId id) { return library_.Contents().shapes.Find(id) == nullptr; });
  return kept;
}

}  // namespace akin::ui
