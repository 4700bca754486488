#pragma once

#include <QObject>

#include "core/pipeline/duplicates/trash.h"
#include "core/search/duplicates/removal_plan.h"
#include "ui/state/library.h"
#include "ui/state/notices.h"
#include "ui/state/search_store.h"
#include "ui/state/updater.h"

namespace akin::ui {

// The collection's duplicates, the user's ticks, and what is done about them.
class DuplicateReview : public QObject {
  Q_OBJECT

 public:
  DuplicateReview(Notices& notices, const Library& library, SearchStore& searches,
                  Updater& updater);

  // The list follows the collection only while it is wanted.
  void SetWanted(bool wanted);
  bool Loading() const { return !loaded_ || worker_.Busy(); }

  const RemovalPlan& Plan() const { return plan_; }
  void SetTicked(std::span<const PictureId> ticked, std::span<const PictureId> unticked);

  void MoveToTrash(std::vector<Removal> removals);
  void MarkNotDuplicates(const std::vector<PictureId>& pictures);

  // Takes back the last of those two.
  bool CanUndo() const { return !undo_.empty(); }
  void Undo();

 Q_SIGNALS:
  void AboutToList();
  void Listed();
  void TicksChanged();

 private:
  void Load();
  void Done(const QString& text, bool warning, std::function<void()> undo);
  void PutBack(const std::shared_ptr<const TrashReport>& report);

  Notices& notices_;
  const Library& library_;
  SearchStore& searches_;
  Updater& updater_;
  RemovalPlan plan_;
  std::vector<std::function<void()>> undo_;
  bool wanted_ = false;
  bool loaded_ = false;
  Worker worker_;
};

}  // namespace akin::ui
