#pragma once

#include "ui/grid/grid_view.h"
#include "ui/grid/tile_painter.h"
#include "ui/state/picture_files.h"
#include "ui/state/pictures_in_view.h"

namespace akin::ui {

class Tags;

// What every grid of pictures needs.
struct GridProviders {
  Session& session;
  Thumbnails& thumbnails;
  PictureFiles& files;
  Tags& tags;
  PicturesInView& in_view;
};

// Thumbnails that can be marked, searched with, put in order and dragged out.
class PictureGrid : public GridView {
  Q_OBJECT

 public:
  PictureGrid(const GridProviders& providers, PictureList& list);

  TileState StateOf(int row) const;

  // Marks the pictures for the search or, among a keyword's suggestions, accepts or rejects them.
  void Judge(const std::vector<PictureId>& pictures, Role role);

  // Where the user sets the order: moves the selection one place on, or back for -1.
  void MoveSelection(int direction);

  // Loads the thumbnails of a first screen that would begin with these.
  void Preload(std::span<const PictureId> pictures, std::span<const float> aspects);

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
  void dragEnterEvent(QDragEnterEvent* event) override;
  void dragMoveEvent(QDragMoveEvent* event) override;
  void dragLeaveEvent(QDragLeaveEvent* event) override;
  void dropEvent(QDropEvent* event) override;

 private:
  struct Spot {
    int row = -1;
    TilePart part = TilePart::kPicture;

    bool operator==(const Spot&) const = default;
  };

  Spot SpotAt(QPoint point) const;
  void Press(Spot spot);
  QString TipFor(Spot spot) const;
  void PaintDropLine(QPainter& painter) const;

  Session& session_;
  Thumbnails& thumbnails_;
  PictureFiles& files_;
  Tags& tags_;
  PicturesInView& in_view_;
  std::optional<QPoint> pointer_;
  std::optional<int> drop_row_;  // The row before which a drag would land.
  bool button_is_down_ = false;
  int wheel_angle_ = 0;
};

}  // namespace akin::ui
