#pragma once

#include "ui/base/actions.h"
#include "ui/grid/picture_grid.h"
#include "ui/grid/result_list.h"
#include "ui/views/view.h"

namespace akin::ui {

// The pictures that are still to be judged, best first.
class ResultsView : public View {
  Q_OBJECT

 public:
  ResultsView(const GridProviders& providers, ResultList& list, const Library& library,
              const Ranker& ranker, const Actions& actions);

  QString Title() const override;
  QString Subtitle() const override;
  bool ShowsSearch() const override { return true; }
  PictureGrid* Grid() const override { return grid_; }

 private:
  const Library& library_;
  const Ranker& ranker_;
  PictureGrid* grid_;
};

}  // namespace akin::ui
