#pragma once

#include <QAbstractListModel>
#include <optional>
#include <span>
#include <vector>

#include "core/store/search_request.h"
#include "ui/grid/section.h"

namespace akin::ui {

struct Tile {
  PictureId picture = 0;
  std::optional<float> score;
  int stack_size = 0;         // On the top picture of a stack: how many it holds in all.
  bool unfolded = false;      // It belongs to a stack that is open.
  std::optional<Area> match;  // Where the match lies, unless it is the whole picture.
  bool match_leads = false;   // The search goes by such places, so this one always shows.
  QString badge;              // A word or two that always show.
  QString note;               // What the badge stands for.
};

// Pictures in the order of a grid. A subclass fills `aspects_` and `sections_` at each reset.
class PictureList : public QAbstractListModel {
  Q_OBJECT

 public:
  virtual Tile At(int row) const = 0;
  std::span<const float> Aspects() const { return aspects_; }
  std::span<const Section> Sections() const { return sections_; }

  // Whether all sections are dates, in order.
  virtual bool IsTimeline() const { return false; }

  // The keyword whose suggestions these are, if any.
  virtual std::string SuggestedKeyword() const { return {}; }

  // Opens or closes the stack that the row belongs to, and returns the row of its top.
  virtual int ToggleStack(int row) { return row; }
  // The pictures, and those in closed stacks beneath them: such a stack is marked as one.
  virtual std::vector<PictureId> WithFolded(std::vector<PictureId> pictures) const {
    return pictures;
  }

  // How many rows at the start are in an order that the user sets.
  virtual int OrderedRows() const { return 0; }
  // Puts the pictures before that row, which is at most OrderedRows().
  virtual void MoveBefore(const std::vector<PictureId>& /*pictures*/, int /*row*/) {}

  // What to say in place of an empty grid: a heading, then a line of advice.
  virtual QString EmptyText() const = 0;

  // The last reset only brought the list up to date, so views should stay where they were.
  bool KeepsPlace() const { return keeps_place_; }

  int rowCount(const QModelIndex& = {}) const final { return static_cast<int>(aspects_.size()); }
  QVariant data(const QModelIndex&, int) const override { return {}; }
  Qt::ItemFlags flags(const QModelIndex&) const override {
    return Qt::ItemIsEnabled | Qt::ItemIsSelectable | Qt::ItemIsDragEnabled;
  }

 Q_SIGNALS:
  void StatusChanged();

 protected:
  std::vector<float> aspects_;  // Width over height, for each row.
  std::vector<Section> sections_;
  bool keeps_place_ = false;
};

}  // namespace akin::ui
