#include "ui/duplicates/group_list.h"

#include <QWidget>
#include <map>
#include <set>

#include "ui/base/text.h"

namespace akin::ui {

GroupList::GroupList(DuplicateReview& review, Thumbnails& thumbnails, QWidget* view)
    : QAbstractListModel(view), review_(review), thumbnails_(thumbnails), view_(*view) {
  connect(&review, &DuplicateReview::AboutToList, this, [this] { beginResetModel(); });
  connect(&review, &DuplicateReview::Listed, this, &GroupList::Fill);
  connect(&review, &DuplicateReview::TicksChanged, this, [this] {
    if (!rows_.empty()) Q_EMIT dataChanged(index(0), index(rowCount() - 1), {Qt::CheckStateRole});
  });
}

void GroupList::SetKind(std::optional<DuplicateKind> kind) {
  beginResetModel();
  kind_ = kind;
  Fill();
}

QString GroupList::Explanation(int row) const {
  if (const RepeatedFolder* folder = rows_[row].folder) {
    return tr("Every picture in %1 is also in %2. This is one of them.")
        .arg(PathText(folder->folder), PathText(folder->repeats));
  }
  return tr("Keep the first? %1").arg(Text(GroupAt(row).reason));
}

bool GroupList::AllTicked() const {
  return std::ranges::all_of(rows_, [this](const Row& row) { return StateOf(row) == Qt::Checked; });
}

void GroupList::SetAllTicked(bool ticked) { Tick(rows_, ticked); }

QVariant GroupList::data(const QModelIndex& index, int role) const {
  const Row& row = rows_[index.row()];
  const Picture& keeper = row.group->pictures.front().picture;
  if (role == Qt::CheckStateRole) return StateOf(row);
  if (role == Qt::SizeHintRole)
    return QSize(0, std::max(kThumbnailBox.height(), 2 * view_.fontMetrics().height()) + 8);
  if (role == Qt::DecorationRole) {
    const Thumbnail* thumbnail =
        thumbnails_.Find({.picture = keeper.id}, kThumbnailBox * view_.devicePixelRatio());
    if (thumbnail == nullptr || thumbnail->pixmap.isNull()) return QColor(Qt::transparent);
    QIcon icon(thumbnail->pixmap);
    icon.addPixmap(thumbnail->pixmap, QIcon::Selected);
    return icon;
  }
  if (role != Qt::DisplayRole) return {};
  const bool folder = row.folder != nullptr;
  return PathText((folder ? row.folder->folder : keeper.path).filename()) + QChar::LineSeparator +
         tr("%1 files").arg(CountText(folder ? row.folder->pictures : row.group->pictures.size())) +
         kDot + BytesText(folder ? row.folder->bytes : row.group->bytes_to_gain);
}

bool GroupList::setData(const QModelIndex& index, const QVariant& value, int role) {
  if (role != Qt::CheckStateRole) return false;
  Tick({&rows_[index.row()], 1}, value.toInt() != Qt::Unchecked);
  return true;
}

void GroupList::Fill() {
  rows_.clear();
  if (!kind_) FillFolders();
  for (const DuplicateGroup& group : review_.Plan().Listed().groups) {
    if (group.kind != kind_) continue;
    Row& row =
        rows_.emplace_back(Row{.group = &group, .keepers = {group.pictures.front().picture.id}});
    for (const Duplicate& extra : std::span(group.pictures).subspan(1)) {
      if (!extra.is_keepers_file) row.extras.push_back(extra.picture.id);
    }
  }
  endResetModel();
}

void GroupList::FillFolders() {
  const Duplicates& listed = review_.Plan().Listed();
  std::map<std::filesystem::path, Row> by_folder;
  for (const DuplicateGroup& group : listed.groups) {
    if (group.kind > DuplicateKind::kCopy) continue;
    for (const Duplicate& duplicate : group.pictures) {
      Row& row =
          by_folder.try_emplace(duplicate.picture.path.parent_path(), Row{&group}).first->second;
      row.extras.push_back(duplicate.picture.id);
    }
  }
  for (const RepeatedFolder& folder : listed.folders) {
    if (!by_folder.contains(folder.folder)) continue;
    Row& row = rows_.emplace_back(by_folder[folder.folder]);
    row.folder = &folder;
    if (by_folder.contains(folder.repeats)) row.keepers = by_folder[folder.repeats].extras;
  }
}

Qt::CheckState GroupList::StateOf(const Row& row) const {
  const auto ticked = [this](PictureId picture) { return review_.Plan().IsTicked(picture); };
  if (std::ranges::none_of(row.extras, ticked) &&
      (row.folder != nullptr || !ticked(row.keepers[0])))
    return Qt::Unchecked;
  return std::ranges::all_of(row.extras, ticked) ? Qt::Checked : Qt::PartiallyChecked;
}

void GroupList::Tick(std::span<const Row> rows, bool ticked) {
  std::set<PictureId> extras;
  for (const Row& row : rows) extras.insert(row.extras.begin(), row.extras.end());
  std::vector<PictureId> kept;
  for (const Row& row : rows) {
    std::ranges::copy_if(row.keepers, std::back_inserter(kept),
                         [&](PictureId picture) { return !extras.contains(picture); });
  }
  if (!ticked) kept.insert(kept.end(), extras.begin(), extras.end());
  review_.SetTicked(ticked ? std::vector(extras.begin(), extras.end()) : std::vector<PictureId>(),
                    kept);
}

}  // namespace akin::ui
