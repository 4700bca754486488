#include "ui/views/view.h"

#include "ui/grid/picture_grid.h"

namespace akin::ui {

View::View() {
  setBackgroundRole(QPalette::Base);
  setAutoFillBackground(true);
  tools_->hide();
  auto* row = new QHBoxLayout(tools_);
  row->setContentsMargins({});
  row->setSpacing(2);
}

void View::AddTool(QWidget* tool) { tools_->layout()->addWidget(tool); }

std::vector<PictureId> View::Chosen() const {
  if (Grid() != nullptr) return Grid()->Selected();
  return Current() ? std::vector{*Current()} : std::vector<PictureId>();
}

std::size_t View::CountChosen() const {
  return Grid() != nullptr ? Grid()->CountSelected() : Chosen().size();
}

std::optional<PictureId> View::Current() const {
  if (Grid() == nullptr || !Grid()->currentIndex().isValid() || Grid()->CountSelected() == 0)
    return std::nullopt;
  return Grid()->List().At(Grid()->currentIndex().row()).picture;
}

QAction* View::AddKey(const QString& text, const ActionLook& look, std::function<void()> run) {
  QAction* action = NewAction(this, text, look, std::move(run));
  action->setShortcutContext(Qt::WidgetWithChildrenShortcut);
  addAction(action);
  return action;
}

void View::SetGrid(PictureGrid* grid, const QString& name) {
  grid->setAccessibleName(name);
  auto* column = new QVBoxLayout(this);
  column->setContentsMargins({});
  column->addWidget(grid);
  setFocusProxy(grid);
  connect(grid, &PictureGrid::SelectionChanged, this, &View::SelectionChanged);
  connect(&grid->List(), &PictureList::StatusChanged, this, &View::TitleChanged);
}

}  // namespace akin::ui
