#pragma once

#include "ui/grid/grid_view.h"
#include "ui/grid/tile_painter.h"
#include "ui/state/picture_files.h"
#include "ui/state/session.h"
#include "ui/state/thumbnails.h"

namespace akin::ui {

// Thumbnails that can be marked, searched with and dragged out.
class PictureGrid : public GridView {
  Q_OBJECT

 public:
  PictureGrid(Session& session, Thumbnails& thumbnails, PictureFiles& files, PictureList& list);

  void SetPictureWidth(int width);

 Q_SIGNALS:
  void ViewRequested(int row);
  void ZoomRequested(int steps);

 protected:
  void paintEvent(QPaintEvent* event) override;
  void mousePressEvent(QMouseEvent* event) override;
  void mouseDoubleClickEvent(QMouseEvent* event) override;
  void mouseMoveEvent(QMouseEvent* event) override;
  void mouseReleaseEvent(QMouseEvent* event) override;
  void keyPressEvent(QKeyEvent* event) override;
  void wheelEvent(QWheelEvent* event) override;
  bool viewportEvent(QEvent* event) override;
  void startDrag(Qt::DropActions) override;

 private:
  struct Spot {
    int row = -1;
    TilePart part = TilePart::kPicture;

    bool operator==(const Spot&) const = default;
  };

  Spot SpotAt(QPoint point) const;
  TileState StateOf(int row) const;
  void Press(Spot spot);
  QString Describe(Spot spot) const;
  void PaintCutOff(QPainter& painter) const;
  void PaintEmpty(QPainter& painter) const;

  Session& session_;
  Thumbnails& thumbnails_;
  PictureFiles& files_;
  QSize picture_box_;
  std::optional<QPoint> pointer_;
  bool button_is_down_ = false;
  int wheel_angle_ = 0;
};

}  // namespace akin::ui
