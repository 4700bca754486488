#pragma once

#include <QListWidget>

#include "ui/state/backend.h"

namespace akin::ui {

// The named searches. A click opens one.
class SavedList : public QListWidget {
  Q_OBJECT

 public:
  explicit SavedList(Backend& backend);

 protected:
  void paintEvent(QPaintEvent* event) override;
  void contextMenuEvent(QContextMenuEvent* event) override;

 private:
  void ShowSearches();
  void SelectOpenSearch();
  void Open(const QModelIndex& index);

  Backend& backend_;
};

}  // namespace akin::ui
