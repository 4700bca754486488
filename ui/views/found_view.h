#pragma once

#include "ui/base/actions.h"
#include "ui/grid/found_list.h"
#include "ui/grid/picture_grid.h"
#include "ui/views/view.h"

namespace akin::ui {

// What the open search has found, at full size. With a name, it is an album.
class FoundView : public View {
  Q_OBJECT

 public:
  FoundView(const GridProviders& providers, FoundList& list, Ranker& ranker,
            const Actions& actions);

  QString Title() const override;
  QString Subtitle() const override;
  bool ShowsSearch() const override { return true; }
  PictureGrid* Grid() const override { return grid_; }
  void Enter() override;
  std::vector<PictureId> Outcome() const override;

 private:
  FoundList& list_;
  const Session& session_;
  Ranker& ranker_;
  PictureGrid* grid_;
};

}  // namespace akin::ui
