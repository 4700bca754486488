#pragma once

#include <set>
#include <vector>

#include "ui/grid/picture_list.h"
#include "ui/state/backend.h"

namespace akin::ui {

// The ranker's hits, with their stacks open or closed. It grows as the user scrolls.
class ResultList : public PictureList {
  Q_OBJECT

 public:
  explicit ResultList(Backend& backend);

  int rowCount(const QModelIndex& = {}) const override { return static_cast<int>(tiles_.size()); }
  Tile At(int row) const override { return tiles_[row]; }
  int CutOff() const override { return cut_off_; }
  int ToggleStack(int row) override;
  std::vector<PictureId> WithFolded(std::vector<PictureId> pictures) const override;
  QString WhyEmpty() const override;

  bool canFetchMore(const QModelIndex&) const override { return backend_.ranker.HasMore(); }
  void fetchMore(const QModelIndex&) override { backend_.ranker.FetchMore(); }

 private:
  void Rebuild(bool keep_place);

  Backend& backend_;
  std::vector<Tile> tiles_;
  std::set<PictureId> open_stacks_;  // By their top pictures.
  int cut_off_ = 0;
};

}  // namespace akin::ui
