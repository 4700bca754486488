#pragma once

#include "ui/base/actions.h"
#include "ui/grid/browse_list.h"
#include "ui/grid/picture_grid.h"
#include "ui/views/view.h"

namespace akin::ui {

// The collection or one of its folders, as a timeline unless another order is chosen.
class BrowseView : public View {
  Q_OBJECT

 public:
  BrowseView(const GridProviders& providers, BrowseList& list, const Actions& actions);

  QString Title() const override;
  QString Subtitle() const override;
  PictureGrid* Grid() const override { return grid_; }

 private:
  BrowseList& list_;
  PictureGrid* grid_;
};

}  // namespace akin::ui
