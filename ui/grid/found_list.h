#pragma once

#include "ui/grid/stack_list.h"
#include "ui/state/ranker.h"
#include "ui/state/session.h"

namespace akin::ui {

// The outcome of a search: the examples and relevant marks in the user's order, then the likely
// matches. Like the results, it stands still while the user marks.
class FoundList : public StackList {
  Q_OBJECT

 public:
  FoundList(const Library& library, Session& session, const Ranker& ranker);

  void Refresh(bool keep_place);

  int OrderedRows() const override { return static_cast<int>(kept_.size()); }
  void MoveBefore(const std::vector<PictureId>& pictures, int row) override;
  QString EmptyText() const override;

 private:
  std::vector<PictureId> KeptInCollection() const;

  const Library& library_;
  Session& session_;
  const Ranker& ranker_;
  std::vector<PictureId> kept_;
};

}  // namespace akin::ui
