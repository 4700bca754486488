#pragma once

#include <vector>

#include "ui/grid/picture_list.h"
#include "ui/state/library.h"
#include "ui/state/notices.h"
#include "ui/state/updater.h"

namespace akin::ui {

// The pictures of a folder, or of the whole collection.
class BrowseList : public PictureList {
  Q_OBJECT

 public:
  enum class Order { kNewestFirst, kOldestFirst, kName, kShuffled };

  BrowseList(Notices& notices, const Library& library, Updater& updater);

  const std::optional<std::filesystem::path>& Folder() const { return options_.folder; }
  void SetFolder(const std::optional<std::filesystem::path>& folder);
  void SetNameFilter(const QString& text);
  Order CurrentOrder() const { return order_; }
  void SetOrder(Order order);  // Shuffling again gives another order.

  bool Loading() const { return worker_.Busy(); }

  Tile At(int row) const override { return {.picture = ids_[row]}; }
  bool IsTimeline() const override { return !sections_.empty(); }
  QString EmptyText() const override;

 Q_SIGNALS:
  void FolderChanged();

 private:
  void Restart();
  void Load();

  const Library& library_;
  Updater& updater_;
  BrowseOptions options_;
  Order order_;
  std::size_t seed_;
  bool restarted_ = true;
  bool stale_ = false;
  std::vector<PictureId> ids_;
  Worker worker_;
};

}  // namespace akin::ui
