#pragma once

#include <set>
#include <unordered_map>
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
  struct Stacks {
    std::unordered_map<PictureId, std::vector<PictureId>> beneath;  // By cover.
    std::unordered_map<PictureId, PictureId> cover_of;
  };

  BrowseList(Notices& notices, const Library& library, Updater& updater);

  const std::optional<std::filesystem::path>& Folder() const { return options_.folder; }
  void SetFolder(const std::optional<std::filesystem::path>& folder);
  void SetFilter(const QString& text);
  void Refilter();  // Keywords or stars have changed.
  std::string SuggestedKeyword() const override;
  Order CurrentOrder() const { return order_; }
  void SetOrder(Order order);  // Shuffling again gives another order.
  bool Folding() const { return folding_; }
  void SetFolding(bool folding);  // Of copies and bursts into stacks.

  bool Loading() const { return worker_.Busy(); }

  Tile At(int row) const override;
  int ToggleStack(int row) override;
  std::vector<PictureId> WithFolded(std::vector<PictureId> pictures) const override;
  bool IsTimeline() const override { return !sections_.empty(); }
  QString EmptyText() const override;

 Q_SIGNALS:
  void FolderChanged();

 private:
  void ForgetListing() { unfiltered_ = std::make_shared<std::vector<PictureId>>(); }
  void Restart();
  void Load();

  const Library& library_;
  Updater& updater_;
  BrowseOptions options_;
  Order order_;
  bool folding_;
  std::size_t seed_;
  bool restarted_ = true;
  bool stale_ = false;
  // Kept so that typing a filter does not list them again. Only the worker touches the vector.
  std::shared_ptr<std::vector<PictureId>> unfiltered_ = std::make_shared<std::vector<PictureId>>();
  std::vector<PictureId> ids_;
  Stacks stacks_;
  std::set<PictureId> open_stacks_;  // By their covers.
  Worker worker_;
};

}  // namespace akin::ui
