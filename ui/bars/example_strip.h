#pragma once

#include <QDragEnterEvent>
#include <QListView>
#include <QMimeData>
#include <QStringListModel>

#include "ui/state/session.h"
#include "ui/state/thumbnails.h"

namespace akin::ui {

// The search's pictures of one role in a row, newest first.
class ExampleStrip : public QListView {
  Q_OBJECT

 public:
  static constexpr QSize kPictureBox{56, 46};
  static constexpr int kScrollBarHeight = 6;

  ExampleStrip(Session& session, Thumbnails& thumbnails, Role role, QString when_empty);

  QSize sizeHint() const override;

  // The button that takes a picture out of the search.
  QRect RemoveButton(const QModelIndex& index) const;

 Q_SIGNALS:
  void ViewRequested(const akin::Example& example);
  void Dropped(const QMimeData& data);

 protected:
  void paintEvent(QPaintEvent* event) override;
  void mouseReleaseEvent(QMouseEvent* event) override;
  void keyPressEvent(QKeyEvent* event) override;
  void dragEnterEvent(QDragEnterEvent* event) override { dragMoveEvent(event); }
  void dragMoveEvent(QDragMoveEvent* event) override;
  void dropEvent(QDropEvent* event) override;

 private:
  class Delegate;

  const Example& At(const QModelIndex& index) const;
  void Remove(const QModelIndex& index);
  void ShowExamples();

  Session& session_;
  Thumbnails& thumbnails_;
  Role role_;
  QString when_empty_;
  std::vector<Example> examples_;
  QStringListModel names_;
};

}  // namespace akin::ui
