#pragma once

#include "ui/viewer/picture_pane.h"

namespace akin::ui {

// A picture of which a part can be chosen.
class PartPicker : public PicturePane {
  Q_OBJECT

 public:
  enum class Tool {
    kPan,
    kRegions,
    kRectangle,  // Dragged, or taken from the outline of the thing under the pointer.
  };

  explicit PartPicker(const std::filesystem::path& collection_file);

  // Another picture, with the example's part chosen.
  void Pick(const Example& example, std::optional<PictureId> next);
  const Example& Chosen() const { return chosen_; }

  Tool CurrentTool() const { return tool_; }
  void SetTool(Tool tool);
  bool HasOutlines() const { return !outlines_.empty(); }
  void ChooseNextOutline();

 Q_SIGNALS:
  void PartChanged();

 protected:
  bool event(QEvent* event) override;
  void paintEvent(QPaintEvent* event) override;
  void keyPressEvent(QKeyEvent* event) override;
  void leaveEvent(QEvent*) override;
  void mousePressEvent(QMouseEvent* event) override;
  void mouseMoveEvent(QMouseEvent* event) override;
  void mouseReleaseEvent(QMouseEvent* event) override;
  void mouseDoubleClickEvent(QMouseEvent* event) override;

 private:
  struct Drag {
    QPointF from;     // On screen.
    QRectF start;     // In fractions.
    Qt::Edges edges;  // Those that follow the pointer; all four for a move.
    bool moved = false;
  };

  void LoadOutlines();
  int OutlineAt(QPointF point) const;  // -1 for none.
  Qt::Edges EdgesAt(QPointF point) const;
  void DragTo(QPointF point);
  void SetRectangle(const QRectF& fractions);  // One too small to see is none.
  void Choose(int outline);

  Example chosen_;
  Tool tool_ = Tool::kPan;
  RegionShapes outlines_;  // Of the regions or of the things, by the tool.
  int offered_ = -1;
  std::optional<Drag> drag_;
  Worker worker_;
};

}  // namespace akin::ui
