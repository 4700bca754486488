#pragma once

#include <QListWidget>

#include "ui/state/search_store.h"
#include "ui/state/session.h"

namespace akin::ui {

// The named searches. A click opens one.
class SavedList : public QListWidget {
  Q_OBJECT

 public:
  SavedList(Session& session, SearchStore& searches);

 protected:
  void paintEvent(QPaintEvent* event) override;
  void contextMenuEvent(QContextMenuEvent* event) override;

 private:
  void ShowSearches();
  void SelectOpenSearch();
  void Open(const QModelIndex& index);

  Session& session_;
  SearchStore& searches_;
};

}  // namespace akin::ui
