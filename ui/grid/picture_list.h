#pragma once

#include <QAbstractListModel>
#include <optional>
#include <vector>

#include "core/base/types.h"

namespace akin::ui {

struct Tile {
  PictureId picture = 0;
  std::optional<float> score;
  int stack_size = 0;     // On the top picture of a stack: how many it holds in all.
  bool unfolded = false;  // It belongs to a stack that is open.
};

// Pictures in the order of a grid.
class PictureList : public QAbstractListModel {
  Q_OBJECT

 public:
  virtual Tile At(int row) const = 0;

  // The row at which the likely matches end; 0 if there is none.
  virtual int CutOff() const { return 0; }
  // Opens or closes the stack that the row belongs to, and returns the row of its top.
  virtual int ToggleStack(int row) { return row; }
  // The pictures, and those in closed stacks beneath them: such a stack is marked as one.
  virtual std::vector<PictureId> WithFolded(std::vector<PictureId> pictures) const {
    return pictures;
  }

  // What to say in place of an empty grid: a heading, then a line of rating.
  virtual QString EmptyText() const = 0;

  // The last reset only brought the list up to date, so views should stay where they were.
  bool KeepsPlace() const { return keeps_place_; }

  QVariant data(const QModelIndex&, int) const override { return {}; }
  Qt::ItemFlags flags(const QModelIndex&) const override {
    return Qt::ItemIsEnabled | Qt::ItemIsSelectable | Qt::ItemIsDragEnabled;
  }

 Q_SIGNALS:
  void StatusChanged();

 protected:
  bool keeps_place_ = false;
};

}  // namespace akin::ui
