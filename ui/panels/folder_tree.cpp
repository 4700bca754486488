#include "ui/panels/folder_tree.h"

#include <QHeaderView>
#include <QScopedValueRollback>

#include "ui/base/icons.h"
#include "ui/base/text.h"

namespace akin::ui {
namespace {

std::filesystem::path FolderOf(const QTreeWidgetItem* item) {
  return item->data(0, Qt::UserRole).toByteArray().toStdString();
}

}  // namespace

FolderTree::FolderTree(const Library& library, BrowseList& browse)
    : library_(library),
      browse_(browse),
      everything_(new QTreeWidgetItem(this, {tr("All pictures")})),
      folder_icon_(Icon(Glyph::kFolder)),
      offline_icon_(Icon(Glyph::kOffline)) {
  setAccessibleName(tr("Folders"));
  setColumnCount(2);
  setHeaderHidden(true);
  setUniformRowHeights(true);
  setIndentation(12);

  setContextMenuPolicy(Qt::CustomContextMenu);
  header()->setStretchLastSection(false);
  header()->setSectionResizeMode(0, QHeaderView::Stretch);
  everything_->setIcon(0, Icon(Glyph::kPicture));
  everything_->setTextAlignment(1, Qt::AlignRight | Qt::AlignVCenter);
  everything_->setSizeHint(0, {0, fontMetrics().height() + 9});

  connect(&library, &Library::Changed, this, &FolderTree::Sync);
  connect(&browse, &BrowseList::FolderChanged, this, &FolderTree::Sync);
  connect(this, &QTreeWidget::itemExpanded, this, &FolderTree::Sync);
  connect(this, &QTreeWidget::itemCollapsed, this, &FolderTree::Sync);
  connect(this, &QTreeWidget::currentItemChanged, this, &FolderTree::Choose);
  connect(this, &QTreeWidget::itemClicked, this, &FolderTree::Chosen);
  connect(this, &QTreeWidget::itemActivated, this, &FolderTree::Chosen);
}

void FolderTree::SetBrowsing(bool browsing) {
  browsing_ = browsing;
  if (currentItem() != nullptr) currentItem()->setSelected(browsing);
}

void FolderTree::Sync() {
  if (syncing_) return;
  const QScopedValueRollback guard(syncing_, true);
  const FolderNode& root = library_.Contents().tree;
  everything_->setText(1, CountText(root.pictures));
  setColumnWidth(1, fontMetrics().horizontalAdvance(everything_->text(1)) + 14);
  if (!browse_.Folder()) setCurrentItem(everything_);
  SyncChildren(invisibleRootItem(), root, 1);
  if (!browsing_ && !hasFocus()) clearSelection();
  doItemsLayout();
  setMaximumHeight(viewportSizeHint().height() + 2);  // The rest is for the keywords.
}

// Both are in the order of their paths, so one pass keeps the items that are still right.
void FolderTree::SyncChildren(QTreeWidgetItem* parent, const FolderNode& node, int first) {
  int row = first;
  for (const FolderNode& child : node.children) {
    while (row < parent->childCount() && FolderOf(parent->child(row)) < child.path) {
      delete parent->child(row);
    }
    QTreeWidgetItem* item = parent->child(row);
    if (item == nullptr || FolderOf(item) != child.path) {
      item = new QTreeWidgetItem(
          {PathText(child.path.has_filename() ? child.path.filename() : child.path)});
      item->setData(0, Qt::UserRole, QByteArray::fromStdString(child.path));
      item->setTextAlignment(1, Qt::AlignRight | Qt::AlignVCenter);
      parent->insertChild(row, item);
      if (first > 0) item->setExpanded(true);
    }
    Describe(item, child);
    if (item->isExpanded()) SyncChildren(item, child, 0);
    ++row;
  }
  while (row < parent->childCount()) delete parent->child(row);
}

void FolderTree::Describe(QTreeWidgetItem* item, const FolderNode& node) {
  item->setText(1, CountText(node.pictures));
  const QString tip =
      PlainTooltip(node.offline ? tr("%1\nOffline").arg(PathText(node.path)) : PathText(node.path));
  if (tip != item->toolTip(0)) {
    item->setToolTip(0, tip);
    item->setIcon(0, node.offline ? offline_icon_ : folder_icon_);
  }
  item->setChildIndicatorPolicy(node.children.empty() ? QTreeWidgetItem::DontShowIndicator
                                                      : QTreeWidgetItem::ShowIndicator);
  if (browse_.Folder() == node.path && currentItem() != item) setCurrentItem(item);
}

void FolderTree::Choose(const QTreeWidgetItem* item) {
  if (syncing_ || item == nullptr) return;
  browse_.SetFolder(item == everything_ ? std::nullopt : std::optional(FolderOf(item)));
}

}  // namespace akin::ui
