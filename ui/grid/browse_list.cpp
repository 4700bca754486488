#include "ui/grid/browse_list.h"

#include <QRandomGenerator>
#include <QSettings>
#include <algorithm>

#include "ui/base/text.h"

namespace akin::ui {
namespace {

std::vector<PictureId> ListInOrder(const Collection& store, BrowseOptions options,
                                   BrowseList::Order order, std::size_t seed) {
  using enum BrowseList::Order;
  options.order = order == kName ? PictureOrder::kName : PictureOrder::kDate;
  std::vector<PictureId> ids = BrowsePictures(store, options);
  if (order == kNewestFirst) std::ranges::reverse(ids);
  // By a hash, so that new pictures leave the order of the others as it is.
  if (order == kShuffled)
    std::ranges::sort(ids, {}, [seed](PictureId id) { return qHash(id, seed); });
  return ids;
}

}  // namespace

BrowseList::BrowseList(Notices& notices, const Library& library, Updater& updater)
    : library_(library),
      updater_(updater),
      order_(static_cast<Order>(QSettings().value("order").toInt())),
      seed_(QRandomGenerator::global()->generate64()),
      worker_(library.File()) {
  connect(&library, &Library::Changed, this, &BrowseList::Load);
  connect(&updater.Work(), &Worker::BusyChanged, this, &PictureList::StatusChanged);
  connect(&worker_, &Worker::Failed, &notices, &Notices::Warn);
  connect(&worker_, &Worker::BusyChanged, this, [this] {
    if (stale_) Load();
    Q_EMIT StatusChanged();
  });
}

void BrowseList::SetFolder(const std::optional<std::filesystem::path>& folder) {
  if (std::exchange(options_.folder, folder) == folder) return;
  Restart();
  Q_EMIT FolderChanged();
}

void BrowseList::SetNameFilter(const QString& text) {
  options_.name_contains = text.trimmed().toStdString();
  Restart();
}

void BrowseList::SetOrder(Order order) {
  order_ = order;
  seed_ = QRandomGenerator::global()->generate64();
  QSettings().setValue("order", static_cast<int>(order));
  Restart();
}

QString BrowseList::EmptyText() const {
  if (restarted_ || (Loading() && !updater_.Work().Busy())) return {};
  if (!options_.name_contains.empty()) {
    return tr("No file name contains “%1”\nChange the filter, or choose another folder.")
        .arg(Text(options_.name_contains));
  }
  if (updater_.Work().Busy()) {
    return tr("Looking for pictures…\nThey appear here as they are read.");
  }
  return tr("No pictures here\nAdd a folder that holds some, or press F5 to look again.");
}

void BrowseList::Restart() {
  restarted_ = true;
  worker_.Abandon();
  Load();
}

void BrowseList::Load() {
  stale_ = worker_.Busy();
  if (stale_ || !library_.IsOpen()) return;
  worker_.Post(
      [options = options_, order = order_, seed = seed_](WorkerContext& context) {
        return ListInOrder(context.Store(), options, order, seed);
      },
      [this](std::vector<PictureId> ids) {
        keeps_place_ = !std::exchange(restarted_, false);
        if (keeps_place_ && ids == ids_) return;
        beginResetModel();
        ids_ = std::move(ids);
        endResetModel();
      });
}

}  // namespace akin::ui
