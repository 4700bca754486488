#include "ui/window/workspace.h"

#include <QActionGroup>
#include <QBoxLayout>
#include <QToolButton>

#include "ui/bars/browse_bar.h"
#include "ui/bars/results_bar.h"

namespace akin::ui {

Workspace::Workspace(Backend& backend, const Actions& actions, BrowseList& browse,
                     ResultList& results)
    : actions_(actions),
      browse_grid_(
          new PictureGrid(backend.session, backend.grid_thumbnails, backend.files, browse)),
      results_grid_(
          new PictureGrid(backend.session, backend.grid_thumbnails, backend.files, results)),
      viewer_(new Viewer(backend.notices, backend.library, backend.session, backend.grid_thumbnails,
                         actions)),
      words_(new WordsBox(backend.session, actions)) {
  auto* browse_bar = new BrowseBar(browse, actions);
  bars_->addWidget(browse_bar);
  bars_->addWidget(new ResultsBar(backend.library, backend.session, actions));
  AddGrid(browse_grid_, tr("Pictures"));
  AddGrid(results_grid_, tr("Results"));
  addWidget(NewGalleryPage());
  addWidget(viewer_);

  connect(actions.browse, &QAction::triggered, this, &Workspace::ShowBrowse);
  connect(actions.results, &QAction::triggered, this, &Workspace::ShowResults);
  connect(actions.view, &QAction::triggered, this, &Workspace::ViewCurrent);
  connect(actions.select_all, &QAction::triggered, this, [this] { Grid()->selectAll(); });
  connect(actions.filter_by_name, &QAction::triggered, this, [this, browse_bar] {
    ShowBrowse();
    browse_bar->setFocus(Qt::ShortcutFocusReason);
  });
  connect(actions.ask_with_words, &QAction::triggered, this, &Workspace::EditWords);
  connect(words_, &WordsBox::Left, this, [this] { ShowGrid(Grid()); });
  connect(browse_bar, &BrowseBar::Done, this, &Workspace::ShowBrowse);
  connect(&backend.session, &Session::Asked, this, &Workspace::ShowResults);
  // So that the keys mark at once. The viewer keeps its picture, but no longer has a place.
  connect(&backend.ranker, &Ranker::Ranked, this, [this] {
    results_grid_->GoTo(0);
    if (InViewer() && InResults()) ViewAlone(Example(viewer_->Chosen()));
  });
  connect(viewer_, &Viewer::Closed, this, [this] { ShowGrid(Grid()); });
  connect(viewer_, &Viewer::Stepped, this, &Workspace::Step);
  connect(viewer_, &Viewer::customContextMenuRequested, this,
          [this](QPoint point) { Q_EMIT MenuRequested(viewer_->mapToGlobal(point)); });
  ShowBrowse();
}

void Workspace::ShowBrowse() { ShowGrid(browse_grid_); }

void Workspace::ShowResults() { ShowGrid(results_grid_); }

void Workspace::ViewCurrent() {
  if (!InViewer() && Current()) View(Grid()->currentIndex().row());
}

void Workspace::EditWords() {
  ShowGrid(Grid());
  words_->setFocus(Qt::ShortcutFocusReason);
  words_->selectAll();
}

void Workspace::ViewAlone(const Example& example) {
  if (!example.words.empty()) {
    EditWords();
    return;
  }
  viewing_alone_ = true;
  setCurrentWidget(viewer_);
  viewer_->Show(example, {});
  viewer_->setFocus();
  Q_EMIT SelectionChanged();
}

PictureGrid* Workspace::Grid() const { return static_cast<PictureGrid*>(grids_->currentWidget()); }

std::vector<PictureId> Workspace::Chosen() const {
  if (!InViewer()) return Grid()->Selected();
  return Current() ? std::vector{*Current()} : std::vector<PictureId>();
}

std::size_t Workspace::CountChosen() const {
  return InViewer() ? Chosen().size() : Grid()->CountSelected();
}

std::optional<PictureId> Workspace::Current() const {
  if (InViewer()) return viewer_->Chosen().picture;
  const QModelIndex index = Grid()->currentIndex();
  if (!index.isValid() || Grid()->CountSelected() == 0) return std::nullopt;
  return Grid()->List().At(index.row()).picture;
}

void Workspace::Step(int by) {
  const int row = Grid()->currentIndex().row() + by;
  if (row < 0 || row >= Grid()->List().rowCount() || (InViewer() && viewing_alone_)) return;
  InViewer() ? View(row) : Grid()->GoTo(row);
}

void Workspace::SetPictureWidth(int width) {
  browse_grid_->SetPictureWidth(width);
  results_grid_->SetPictureWidth(width);
}

QWidget* Workspace::NewGalleryPage() {
  auto* header = new QHBoxLayout;
  header->setContentsMargins(6, 5, 6, 5);
  header->setSpacing(2);
  auto* pages = new QActionGroup(this);
  for (QAction* action : {actions_.browse, actions_.results}) {
    action->setCheckable(true);
    pages->addAction(action);
    header->addWidget(NewButton(action, Qt::ToolButtonTextBesideIcon));
  }
  header->addSpacing(6);
  header->addWidget(NewRule(Qt::Vertical));
  header->addSpacing(6);
  header->addWidget(words_, 2);
  header->addSpacing(6);
  header->addWidget(bars_, 5);

  auto* page = new QWidget;
  auto* column = new QVBoxLayout(page);
  column->setContentsMargins({});
  column->setSpacing(0);
  column->addLayout(header);
  column->addWidget(NewRule(Qt::Horizontal));
  column->addWidget(grids_, 1);
  return page;
}

void Workspace::AddGrid(PictureGrid* grid, const QString& name) {
  grid->setAccessibleName(name);
  grids_->addWidget(grid);
  connect(grid, &PictureGrid::SelectionChanged, this, &Workspace::SelectionChanged);
  connect(grid, &PictureGrid::ViewRequested, this, &Workspace::View);
  connect(grid, &PictureGrid::ZoomRequested, this, &Workspace::ZoomRequested);
  connect(grid, &PictureGrid::customContextMenuRequested, this, [this, grid](QPoint point) {
    Q_EMIT MenuRequested(grid->viewport()->mapToGlobal(point));
  });
}

void Workspace::ShowGrid(PictureGrid* grid) {
  viewer_->Leave();
  grids_->setCurrentWidget(grid);
  bars_->setCurrentIndex(grids_->currentIndex());
  setCurrentIndex(0);
  (InResults() ? actions_.results : actions_.browse)->setChecked(true);
  grid->setFocus();
  Q_EMIT SelectionChanged();
}

void Workspace::View(int row) {
  const PictureList& list = Grid()->List();
  Viewer::Position position{row, list.rowCount(), list.At(row).score};
  const int ahead = row < Grid()->currentIndex().row() ? row - 1 : row + 1;
  if (ahead >= 0 && ahead < list.rowCount()) position.next = list.At(ahead).picture;
  viewing_alone_ = false;
  setCurrentWidget(viewer_);
  viewer_->Show({.picture = list.At(row).picture}, position);
  viewer_->setFocus();
  Grid()->GoTo(row);
  Q_EMIT SelectionChanged();
}

}  // namespace akin::ui
