#pragma once

#include <QAbstractListModel>

#include "ui/state/duplicate_review.h"
#include "ui/state/thumbnails.h"

namespace akin::ui {

// The groups of one kind, or the repeated folders. A row's box ticks all of its extras.
class GroupList : public QAbstractListModel {
  Q_OBJECT

 public:
  static constexpr QSize kThumbnailBox{56, 46};

  // `view` gives the scale of the screen.
  GroupList(DuplicateReview& review, Thumbnails& thumbnails, QWidget* view);

  void SetKind(std::optional<DuplicateKind> kind);  // None for the folders.

  // For a folder, the first group that it has a picture in.
  const DuplicateGroup& GroupAt(int row) const { return *rows_[row].group; }
  QString Explanation(int row) const;
  bool AllTicked() const;
  void SetAllTicked(bool ticked);

  int rowCount(const QModelIndex& = {}) const override { return static_cast<int>(rows_.size()); }
  QVariant data(const QModelIndex& index, int role) const override;
  bool setData(const QModelIndex& index, const QVariant& value, int role) override;
  Qt::ItemFlags flags(const QModelIndex&) const override {
    return Qt::ItemIsEnabled | Qt::ItemIsSelectable | Qt::ItemIsUserCheckable;
  }

 private:
  struct Row {
    const DuplicateGroup* group = nullptr;
    const RepeatedFolder* folder = nullptr;
    std::vector<PictureId> extras;
    std::vector<PictureId> keepers;
  };

  void Fill();
  void FillFolders();
  Qt::CheckState StateOf(const Row& row) const;
  void Tick(std::span<const Row> rows, bool ticked);

  DuplicateReview& review_;
  Thumbnails& thumbnails_;
  const QWidget& view_;
  std::optional<DuplicateKind> kind_ = DuplicateKind::kIdentical;
  std::vector<Row> rows_;
};

}  // namespace akin::ui
