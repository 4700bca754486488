#include "ui/window/workspace.h"

namespace akin::ui {

Workspace::Workspace(Viewer* viewer, CompareView* compare, const Actions& actions)
    : viewer_(viewer), compare_(compare) {
  Connect(viewer, viewer);
  Connect(compare, compare);
  connect(viewer, &Viewer::Stepped, this, &Workspace::Step);
  connect(viewer, &Viewer::Closed, this, &Workspace::Back);
  connect(compare, &CompareView::Closed, this, &Workspace::Back);
  OnTrigger(actions.view, this, [this] { ViewCurrent(); });
  OnTrigger(actions.compare, this, [this] {
    float aspect = 0;  // Their mean. Only a grid has several chosen.
    const std::vector<int> rows = Grid()->SelectedRows();
    for (const int row : rows) aspect += Grid()->List().Aspects()[row] / rows.size();
    compare_->Show(Chosen(), aspect, size());
    BringForward(*compare_);
  });
  OnTrigger(actions.select_all, this, [this] {
    if (Front().Grid() != nullptr) Grid()->selectAll();
  });
  connect(this, &Workspace::SelectionChanged, this, [this, &actions] {
    actions.view->setEnabled(Current() && !InOverlay());
    actions.compare->setEnabled(CountChosen() >= 2 && CountChosen() <= CompareView::kMostPictures);
  });
}

void Workspace::AddView(View* view, QAction* action) {
  views_[view] = action;
  action->setCheckable(true);
  view_actions_.addAction(action);
  OnTrigger(action, this, [this, view] { Show(*view); });
  PictureGrid* grid = view->Grid();
  Connect(view, grid != nullptr ? static_cast<QWidget*>(grid) : view);
  if (view_ == nullptr) Show(*view);
  if (grid == nullptr) return;
  grid->SetRowHeight(row_height_);
  connect(grid, &PictureGrid::ViewRequested, this, &Workspace::ViewRow);
  connect(grid, &PictureGrid::ZoomRequested, this, &Workspace::ZoomRequested);
  // The viewer keeps its picture, but no longer has a place in the list.
  connect(&grid->List(), &PictureList::modelReset, this, [this, grid] {
    if (InViewer() && grid == Grid() && Current() != view_->Current())
      ViewAlone(Example(viewer_->Shown()));
  });
}

void Workspace::Show(View& view) {
  viewer_->Leave();
  views_.at(&view)->setChecked(true);
  if (std::exchange(view_, &view) != &view) view.Enter();
  BringForward(view);
}

void Workspace::ViewCurrent() {
  if (InViewer() || !Current()) return;
  Front().Grid() != nullptr ? ViewRow(Grid()->currentIndex().row())
                            : ViewAlone({.picture = Current()});
}

void Workspace::ViewAlone(const Example& example) {
  viewing_alone_ = true;
  viewer_->Show(example, {});
  BringForward(*viewer_);
}

void Workspace::Step(int by) {
  if (currentWidget() == compare_) return compare_->Step(by);
  if (Grid() == nullptr || (InViewer() && viewing_alone_)) return;
  const int row = Grid()->currentIndex().row() + by;
  if (row < 0 || row >= Grid()->List().rowCount()) return;
  InViewer() ? ViewRow(row) : Grid()->GoTo(row);
}

void Workspace::SetRowHeight(int height) {
  row_height_ = height;
  for (const auto& [view, action] : views_) {
    if (view->Grid() != nullptr) view->Grid()->SetRowHeight(height);
  }
}

void Workspace::Connect(View* view, QWidget* pictures) {
  addWidget(view);
  const auto relay = [this, view](void (Workspace::*signal)()) {
    return [this, view, signal] {
      if (view_ != nullptr && view == currentWidget()) Q_EMIT(this->*signal)();
    };
  };
  connect(view, &View::SelectionChanged, this, relay(&Workspace::SelectionChanged));
  connect(view, &View::TitleChanged, this, relay(&Workspace::TitleChanged));
  connect(pictures, &QWidget::customContextMenuRequested, this,
          [this, pictures](QPoint point) { Q_EMIT MenuRequested(pictures->mapToGlobal(point)); });
}

void Workspace::BringForward(View& view) {
  setCurrentWidget(&view);
  Q_EMIT FrontChanged();
  view.setFocus();
  Q_EMIT SelectionChanged();
}

void Workspace::ViewRow(int row) {
  const PictureList& list = Grid()->List();
  Viewer::Position position{row, list.rowCount(), list.At(row)};
  const int ahead = row < Grid()->currentIndex().row() ? row - 1 : row + 1;
  if (ahead >= 0 && ahead < list.rowCount()) position.next = list.At(ahead).picture;
  viewing_alone_ = false;
  viewer_->Show({.picture = position.tile.picture}, position);
  Grid()->GoTo(row);
  BringForward(*viewer_);
}

}  // namespace akin::ui
