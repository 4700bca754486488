#include "ui/grid/grid_accessibility.h"

#include <QAccessibleWidget>
#include <map>

#include "ui/grid/picture_grid.h"

namespace akin::ui {
namespace {

class AccessibleTile : public QAccessibleInterface, public QAccessibleActionInterface {
 public:
  AccessibleTile(PictureGrid& grid, int row) : grid_(grid), row_(row) {}

  int Row() const { return row_; }

  bool isValid() const override { return row_ < grid_.List().rowCount(); }
  QObject* object() const override { return nullptr; }
  QAccessibleInterface* parent() const override {
    return QAccessible::queryAccessibleInterface(&grid_);
  }
  QAccessibleInterface* child(int) const override { return nullptr; }
  QAccessibleInterface* childAt(int, int) const override { return nullptr; }
  int childCount() const override { return 0; }
  int indexOfChild(const QAccessibleInterface*) const override { return -1; }
  QAccessible::Role role() const override { return QAccessible::ListItem; }
  void setText(QAccessible::Text, const QString&) override {}
  QRect rect() const override {
    return Place().translated(grid_.viewport()->mapToGlobal(QPoint()));
  }

  QString text(QAccessible::Text kind) const override {
    if (!isValid()) return {};
    const QStringList lines = DescribeTile(grid_.StateOf(row_));
    if (kind == QAccessible::Name) return lines.front();
    return kind == QAccessible::Description ? lines.mid(1).join(QStringLiteral(". ")) : QString();
  }

  QAccessible::State state() const override {
    QAccessible::State state;
    state.invalid = !isValid();
    if (!isValid()) return state;
    const TileState tile = grid_.StateOf(row_);
    state.selectable = state.focusable = state.checkable = true;
    state.selected = tile.selected;
    state.focused = tile.focused;
    state.checked = tile.role == akin::Role::kRelevant;
    state.expandable = tile.tile.stack_size > 0;
    state.expanded = state.expandable && tile.tile.unfolded;
    state.offscreen = !Place().intersects(grid_.viewport()->rect());
    return state;
  }

  void* interface_cast(QAccessible::InterfaceType type) override {
    return type == QAccessible::ActionInterface ? static_cast<QAccessibleActionInterface*>(this)
                                                : nullptr;
  }
  QStringList actionNames() const override { return {pressAction(), setFocusAction()}; }
  QStringList keyBindingsForAction(const QString&) const override { return {}; }
  void doAction(const QString& action) override {
    if (!isValid()) return;
    grid_.setFocus();
    grid_.GoTo(row_);
    if (action == pressAction()) Q_EMIT grid_.ViewRequested(row_);
  }

 private:
  QRect Place() const { return grid_.visualRect(grid_.List().index(row_)); }

  PictureGrid& grid_;
  int row_;
};

class AccessibleGrid : public QAccessibleWidget {
 public:
  explicit AccessibleGrid(PictureGrid& grid)
      : QAccessibleWidget(&grid, QAccessible::List), grid_(grid) {}
  ~AccessibleGrid() override {
    for (const auto& [row, id] : tiles_) QAccessible::deleteAccessibleInterface(id);
  }

  int childCount() const override { return grid_.List().rowCount(); }

  QAccessibleInterface* child(int row) const override {
    if (row < 0 || row >= childCount()) return nullptr;
    QAccessible::Id& id = tiles_[row];
    if (id == 0) id = QAccessible::registerAccessibleInterface(new AccessibleTile(grid_, row));
    return QAccessible::accessibleInterface(id);
  }

  int indexOfChild(const QAccessibleInterface* item) const override {
    const auto* tile = dynamic_cast<const AccessibleTile*>(item);
    return tile != nullptr ? tile->Row() : -1;
  }

  QAccessibleInterface* childAt(int x, int y) const override {
    return child(grid_.indexAt(grid_.viewport()->mapFromGlobal(QPoint(x, y))).row());
  }

  QAccessibleInterface* focusChild() const override { return child(grid_.currentIndex().row()); }

  QAccessible::State state() const override {
    QAccessible::State state = QAccessibleWidget::state();
    state.multiSelectable = state.extSelectable = true;
    return state;
  }

 private:
  PictureGrid& grid_;
  mutable std::map<int, QAccessible::Id> tiles_;  // Made when first asked for.
};

}  // namespace

void InstallGridAccessibility() {
  QAccessible::installFactory([](const QString&, QObject* object) -> QAccessibleInterface* {
    auto* grid = qobject_cast<PictureGrid*>(object);
    return grid != nullptr ? new AccessibleGrid(*grid) : nullptr;
  });
}

void AnnounceCurrentTile(PictureGrid& grid) {
  if (!QAccessible::isActive() || !grid.hasFocus() || !grid.currentIndex().isValid()) return;
  for (const auto type : {QAccessible::DescriptionChanged, QAccessible::Focus}) {
    QAccessibleEvent event(&grid, type);
    event.setChild(grid.currentIndex().row());
    QAccessible::updateAccessibility(&event);
  }
}

}  // namespace akin::ui
