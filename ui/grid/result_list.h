#pragma once

#include "ui/grid/stack_list.h"
#include "ui/state/picture_files.h"
#include "ui/state/ranker.h"
#include "ui/state/updater.h"

namespace akin::ui {

// The ranker's hits. It grows as the user scrolls.
class ResultList : public StackList {
  Q_OBJECT

 public:
  ResultList(const Library& library, const Session& session, Ranker& ranker, Updater& updater,
             PictureFiles& files);

  // Sorts the likely matches by date. The rest stay best first.
  void SetByDate(bool by_date);

  QString EmptyText() const override;
  bool canFetchMore(const QModelIndex&) const override { return ranker_.HasMore(); }
  void fetchMore(const QModelIndex&) override { ranker_.FetchMore(); }

 private:
  void Refresh(bool keep_place);

  const Session& session_;
  Ranker& ranker_;
  Updater& updater_;
  bool by_date_ = false;
  bool words_model_installed_ = true;
};

}  // namespace akin::ui
