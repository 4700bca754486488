#pragma once

#include <QLineEdit>
#include <QStackedWidget>

#include "ui/bars/words_box.h"
#include "ui/base/actions.h"
#include "ui/grid/browse_list.h"
#include "ui/grid/picture_grid.h"
#include "ui/grid/result_list.h"
#include "ui/state/backend.h"
#include "ui/viewer/viewer.h"

namespace akin::ui {

// The middle of the window: the browsing grid, the results or the viewer. It knows which pictures
// the commands are meant for.
class Workspace : public QStackedWidget {
  Q_OBJECT

 public:
  Workspace(Backend& backend, const Actions& actions, BrowseList& browse, ResultList& results);

  void ShowBrowse();
  void ShowResults();
  void ViewCurrent();
  void ViewAlone(const Example& example);

  bool InViewer() const { return currentWidget() == viewer_; }
  bool InResults() const { return Grid() == results_grid_; }  // Also behind the viewer.
  Viewer& PictureViewer() const { return *viewer_; }
  PictureGrid* Grid() const;

  // The picture in the viewer, or else the selection.
  std::vector<PictureId> Chosen() const;
  std::size_t CountChosen() const;
  std::optional<PictureId> Current() const;
  void Step(int by);

  void SetPictureWidth(int width);

 Q_SIGNALS:
  void SelectionChanged();
  void MenuRequested(QPoint global);
  void ZoomRequested(int steps);

 private:
  QWidget* NewGalleryPage();
  void AddGrid(PictureGrid* grid, const QString& name);
  void ShowGrid(PictureGrid* grid);
  void View(int row);
  void EditWords();

  const Actions& actions_;
  PictureGrid* browse_grid_;
  PictureGrid* results_grid_;
  QStackedWidget* bars_ = new QStackedWidget;
  QStackedWidget* grids_ = new QStackedWidget;
  Viewer* viewer_;
  WordsBox* words_;
  bool viewing_alone_ = false;
};

}  // namespace akin::ui
