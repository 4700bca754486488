#pragma once

#include "ui/state/duplicate_review.h"
#include "ui/viewer/side_by_side.h"

class QCheckBox;
class QLabel;

namespace akin::ui {

// One group of duplicates side by side, each with its facts and its box for the Trash. The
// suggested keeper stays in view while a large group is paged through.
class GroupView : public QWidget {
  Q_OBJECT

 public:
  GroupView(const std::filesystem::path& collection_file, DuplicateReview& review);

  void Show(const DuplicateGroup& group, const QString& explanation);
  SideBySide& Pictures() const { return *pictures_; }
  void Step(int by);
  void ToggleActive();

 private:
  static constexpr int kExtrasAPage = 3;

  void ShowPage(int page);
  QWidget* NewCaption(const Duplicate& duplicate);
  void ShowTicks();

  DuplicateReview& review_;
  DuplicateGroup group_;
  int page_ = 0;
  QLabel* explanation_;
  QAction* more_;
  SideBySide* pictures_;
  std::vector<QCheckBox*> boxes_;
};

}  // namespace akin::ui
