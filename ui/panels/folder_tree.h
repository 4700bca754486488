#pragma once

#include <QTreeWidget>

#include "ui/grid/browse_list.h"
#include "ui/state/library.h"

namespace akin::ui {

// The collection's folders. Choosing one browses it. Only open branches have items.
class FolderTree : public QTreeWidget {
  Q_OBJECT

 public:
  FolderTree(const Library& library, BrowseList& browse);

  // The folder is highlighted only while it is browsed, since it does not limit results.
  void SetBrowsing(bool browsing);

 Q_SIGNALS:
  void Chosen();

 private:
  void Sync();
  void SyncChildren(QTreeWidgetItem* parent, const FolderNode& node, int first);
  void Describe(QTreeWidgetItem* item, const FolderNode& node);
  void Choose(const QTreeWidgetItem* item);

  const Library& library_;
  BrowseList& browse_;
  QTreeWidgetItem* everything_;
  QIcon folder_icon_;
  QIcon offline_icon_;
  bool syncing_ = false;
  bool browsing_ = true;
};

}  // namespace akin::ui
