#pragma once

#include <QListWidget>

#include "ui/state/search_store.h"
#include "ui/state/session.h"

namespace akin::ui {

// The saved searches. A click opens one as an album.
class AlbumList : public QListWidget {
  Q_OBJECT

 public:
  AlbumList(Session& session, SearchStore& searches);

  QSize sizeHint() const override;
  QSize minimumSizeHint() const override { return {0, fontMetrics().height()}; }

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
