#pragma once

#include "ui/duplicates/group_list.h"
#include "ui/duplicates/group_view.h"
#include "ui/views/view.h"

class QListView;
class QTabBar;

namespace akin::ui {

// A tab for each kind of duplicate, its groups in a list, and the chosen group beside that.
class DuplicatesView : public View {
  Q_OBJECT

 public:
  DuplicatesView(const Library& library, DuplicateReview& review, Thumbnails& thumbnails);

  QString Title() const override { return tr("Duplicates"); }
  QString Subtitle() const override;
  std::optional<PictureId> Current() const override;
  bool HasSearchBox() const override { return false; }
  bool ZoomBy(int steps) override;
  QAction* OwnUndo() const override { return undo_; }

 protected:
  void showEvent(QShowEvent*) override { review_.SetWanted(true); }
  void hideEvent(QHideEvent*) override { review_.SetWanted(false); }
  void paintEvent(QPaintEvent*) override;

 private:
  void AddKeysAndTools();
  void ShowTabs();
  void RestoreRow();
  void ShowGroup();
  void ShowTicks();

  DuplicateReview& review_;
  QTabBar* tabs_;
  QListView* list_;
  GroupList* groups_;
  GroupView* group_;
  QWidget* content_ = new QWidget;
  QAction* tick_all_ = nullptr;
  QAction* not_duplicates_ = nullptr;
  QAction* undo_ = nullptr;
  QAction* trash_ = nullptr;
  int row_ = 0;
  PictureId keeper_ = 0;  // Of the group in that row, to find it again in a new list.
};

}  // namespace akin::ui
