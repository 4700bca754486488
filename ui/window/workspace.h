#pragma once

#include <QActionGroup>
#include <QStackedWidget>
#include <map>

#include "ui/base/actions.h"
#include "ui/grid/picture_grid.h"
#include "ui/viewer/compare_view.h"
#include "ui/viewer/viewer.h"

namespace akin::ui {

// The middle of the window: one of the views, or the viewer or a comparison in front of it. It
// knows which pictures the commands are meant for.
class Workspace : public QStackedWidget {
  Q_OBJECT

 public:
  Workspace(Viewer* viewer, CompareView* compare, const Actions& actions);

  // The action shows it, and is checked meanwhile.
  void AddView(View* view, QAction* action);
  void Show(View& view);
  void Back() { Show(*view_); }

  View& CurrentView() const { return *view_; }  // Also behind the viewer.
  View& Front() const { return *static_cast<View*>(currentWidget()); }
  PictureGrid* Grid() const { return view_->Grid(); }  // Null if the view has none.
  bool InSearch() const { return view_->ShowsSearch(); }
  bool InViewer() const { return currentWidget() == viewer_; }
  bool InOverlay() const { return currentWidget() != view_; }  // The viewer or a comparison.
  Viewer& PictureViewer() const { return *viewer_; }

  void ViewCurrent();
  void ViewAlone(const Example& example);
  void Step(int by);

  std::vector<PictureId> Chosen() const { return Front().Chosen(); }
  std::size_t CountChosen() const { return Front().CountChosen(); }
  std::optional<PictureId> Current() const { return Front().Current(); }

  void SetRowHeight(int height);

 Q_SIGNALS:
  void FrontChanged();
  void TitleChanged();
  void SelectionChanged();
  void MenuRequested(QPoint global);
  void ZoomRequested(int steps);

 private:
  void Connect(View* view, QWidget* pictures);
  void BringForward(View& view);
  void ViewRow(int row);

  Viewer* viewer_;
  CompareView* compare_;
  View* view_ = nullptr;
  std::map<View*, QAction*> views_;
  QActionGroup view_actions_{this};
  bool viewing_alone_ = false;
  int row_height_ = 1;
};

}  // namespace akin::ui
