#pragma once

#include <set>
#include <vector>

#include "ui/grid/picture_list.h"
#include "ui/state/picture_files.h"
#include "ui/state/ranker.h"
#include "ui/state/session.h"
#include "ui/state/updater.h"

namespace akin::ui {

// The ranker's hits, with their stacks open or closed. It grows as the user scrolls.
class ResultList : public PictureList {
  Q_OBJECT

 public:
  ResultList(Session& session, Ranker& ranker, Updater& updater, PictureFiles& files);

  int rowCount(const QModelIndex& = {}) const override { return static_cast<int>(tiles_.size()); }
  Tile At(int row) const override { return tiles_[row]; }
  int CutOff() const override { return cut_off_; }
  int ToggleStack(int row) override;
  std::vector<PictureId> WithFolded(std::vector<PictureId> pictures) const override;
  QString EmptyText() const override;

  bool canFetchMore(const QModelIndex&) const override { return ranker_.HasMore(); }
  void fetchMore(const QModelIndex&) override { ranker_.FetchMore(); }

 private:
  void Rebuild(bool keep_place);

  Session& session_;
  Ranker& ranker_;
  Updater& updater_;
  std::vector<Tile> tiles_;
  std::set<PictureId> open_stacks_;  // By their top pictures.
  int cut_off_ = 0;
  bool words_model_installed_ = true;
};

}  // namespace akin::ui
